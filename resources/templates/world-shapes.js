"use strict";

const world = JSON.parse(document.getElementById("world").textContent);
const byId = (id) => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

// Where things lie in each view of the map, in map units. A line or a ring is a flat list: x, y, x, y.
const shapes = (() => {
  // A drawing this small is found anywhere in its box, and not only on its lines.
  const SMALL = 400;

  function distance(points, x, y) {
    let least = Math.hypot(points[0] - x, points[1] - y);
    for (let n = 2; n < points.length; n += 2) {
      const ax = points[n - 2] - x, ay = points[n - 1] - y, dx = points[n] - points[n - 2], dy = points[n + 1] - points[n - 1];
      const along = clamp(-(ax * dx + ay * dy) / (dx * dx + dy * dy || 1), 0, 1);
      least = Math.min(least, Math.hypot(ax + along * dx, ay + along * dy));
    }
    return least;
  }

  function encloses(rings, x, y) {
    let inside = false;
    for (const ring of rings) {
      for (let n = 0, m = ring.length - 2; n < ring.length; m = n, n += 2) {
        const crosses = ring[n + 1] > y !== ring[m + 1] > y;
        if (crosses && x < ring[n] + ((y - ring[n + 1]) * (ring[m] - ring[n])) / (ring[m + 1] - ring[n + 1])) inside = !inside;
      }
    }
    return inside;
  }

  const ofMarks = (view, marks) => marks.flatMap((mark) => view.marks[mark] ?? []).map((shape) => world.shapes[shape]);

  // Lower is better: ink within reach by its distance, then whatever holds the point by its size.
  function rank({ box, lines, areas, discs }, x, y, reach) {
    if (x < box[0] - reach || x > box[2] + reach || y < box[1] - reach || y > box[3] + reach) return Infinity;
    let off = Infinity;
    for (const line of lines) off = Math.min(off, distance(line, x, y));
    for (const [cx, cy, radius] of discs) off = Math.min(off, Math.max(Math.hypot(cx - x, cy - y) - radius, 0));
    const size = box[2] - box[0] + box[3] - box[1];
    // A road or a coast passes close to much else, and would otherwise take the taps meant for it.
    if (off <= reach) return size < SMALL ? off / 2 : (off + reach) / 2;
    return size < SMALL || areas.some((rings) => encloses(rings, x, y)) ? reach + size : Infinity;
  }

  return {
    // The named place at a point, or null. A name comes first, and what stands comes before a ghost.
    placeAt(view, x, y, reach) {
      const named = view.names.find(([, outline]) => encloses([outline], x, y));
      if (named) return named[0];
      let best = null, least = Infinity;
      for (const [id, place] of Object.entries(view.places)) {
        for (const [marks, handicap] of [[place.ghosts, reach / 4], [place.standing, 0]]) {
          for (const shape of ofMarks(view, marks)) {
            const score = rank(shape, x, y, reach) + handicap;
            if (score < Infinity && score <= least) [best, least] = [Number(id), score];
          }
        }
      }
      return best;
    },

    // The drawings of some Marks and of some whole places, and those places' names.
    of(view, { marks = [], places = [] }) {
      const whole = places.flatMap((id) => (view.places[id] ? [...view.places[id].standing, ...view.places[id].ghosts] : []));
      const named = new Set([...places, ...marks.map((mark) => world.placeOf[mark])]);
      const names = view.names.filter(([id]) => named.has(id)).map(([, ring]) => {
        const xs = ring.filter((_, n) => n % 2 === 0), ys = ring.filter((_, n) => n % 2);
        return { box: [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)], lines: [], areas: [[ring]], discs: [] };
      });
      return [...ofMarks(view, [...marks, ...whole]), ...names];
    },

    boxAround: (some) => [Math.min, Math.min, Math.max, Math.max].map((pick, side) => pick(...some.map(({ box }) => box[side]))),

    // Paints a shape solid, and grown by half the pen's width.
    paint(pen, { lines, areas, discs }) {
      const trace = (points) => {
        pen.moveTo(points[0], points[1]);
        // A line of no length is not painted at all.
        for (let n = 0; n < points.length; n += 2) pen.lineTo(points[n] + 0.01, points[n + 1]);
      };
      pen.beginPath();
      lines.forEach(trace);
      pen.stroke();
      for (const rings of areas) {
        pen.beginPath();
        for (const ring of rings) {
          trace(ring);
          pen.closePath();
        }
        pen.fill("evenodd");
        pen.stroke();
      }
      for (const [x, y, radius] of discs) {
        pen.beginPath();
        pen.arc(x, y, radius + pen.lineWidth / 2, 0, 2 * Math.PI);
        pen.fill();
      }
    },
  };
})();
