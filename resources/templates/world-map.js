"use strict";

// The map: moving about it, finding what is under a finger, and lighting it up.
const map = (() => {
  const world = JSON.parse(document.getElementById("world").textContent);
  const stage = document.getElementById("stage");
  const sheet = document.getElementById("sheet");
  const glow = document.getElementById("glow");
  const [left, top, right, bottom] = world.sheet;
  // In pixels: how far a tap may miss, and how far it may slip before it is a drag.
  const REACH = 16, SLIP = 8, CLOSEST = 2;
  // The map's point at the middle of the stage, and pixels to a map unit.
  let x = 0, y = 0, scale = 1;
  let view = world.views.length - 1, lit = null, moved = false;
  const self = { onTap() {}, view: () => view };

  const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
  const fitting = () => Math.min(stage.clientWidth / (right - left), stage.clientHeight / (bottom - top));

  function look(toX, toY, toScale) {
    scale = clamp(toScale, fitting(), Math.max(CLOSEST, fitting()));
    const within = (at, low, high, half) => (high - low < 2 * half ? (low + high) / 2 : clamp(at, low + half, high - half));
    x = within(toX, left, right, stage.clientWidth / scale / 2);
    y = within(toY, top, bottom, stage.clientHeight / scale / 2);
    const across = stage.clientWidth / 2 + (left - x) * scale, down = stage.clientHeight / 2 + (top - y) * scale;
    sheet.style.width = `${(right - left) * scale}px`;
    sheet.style.height = `${(bottom - top) * scale}px`;
    sheet.style.transform = `translate(${across}px, ${down}px)`;
    paintGlow();
  }

  function onMap(clientX, clientY) {
    const box = stage.getBoundingClientRect();
    return [x + (clientX - box.left - box.width / 2) / scale, y + (clientY - box.top - box.height / 2) / scale];
  }

  function zoom(factor, [aboutX, aboutY] = [x, y]) {
    factor = clamp(scale * factor, fitting(), Math.max(CLOSEST, fitting())) / scale;
    moved = true;
    look(aboutX + (x - aboutX) / factor, aboutY + (y - aboutY) / factor, scale * factor);
  }

  function pan(across, down) {
    moved = true;
    look(x - across / scale, y - down / scale, scale);
  }

  function showWhole() {
    moved = false;
    look(x, y, 0);
  }

  function trace(pen, points) {
    pen.moveTo(points[0], points[1]);
    for (let n = 0; n < points.length; n += 2) pen.lineTo(points[n] + 0.01, points[n + 1]);
  }

  function paintGlow() {
    const ratio = devicePixelRatio, pen = glow.getContext("2d");
    glow.width = stage.clientWidth * ratio;
    glow.height = stage.clientHeight * ratio;
    if (!lit || !world.views[view].places.includes(lit)) return;
    const place = world.places[lit];
    // The rest of the map is shaded, and the place is cut out of the shade.
    pen.fillStyle = "#2b211850";
    pen.fillRect(0, 0, glow.width, glow.height);
    pen.globalCompositeOperation = "destination-out";
    pen.setTransform(scale * ratio, 0, 0, scale * ratio, glow.width / 2 - x * scale * ratio, glow.height / 2 - y * scale * ratio);
    pen.lineCap = pen.lineJoin = "round";
    pen.lineWidth = Math.max(110, 30 / scale);
    pen.fillStyle = "#000";
    for (const [number, outline] of world.views[view].names) if (number === lit) trace(pen, outline);
    for (const line of place.lines) trace(pen, line);
    for (const ring of place.areas.flat()) trace(pen, [...ring, ring[0], ring[1]]);
    for (const [cx, cy, radius] of place.discs) {
      pen.moveTo(cx + radius, cy);
      pen.arc(cx, cy, radius, 0, 2 * Math.PI);
    }
    pen.stroke();
    pen.beginPath();
    for (const [cx, cy, radius] of place.discs) pen.rect(cx - radius / 1.5, cy - radius / 1.5, radius * 1.34, radius * 1.34);
    pen.fill();
    for (const rings of place.areas) {
      pen.beginPath();
      for (const ring of rings) trace(pen, ring);
      pen.fill("evenodd");
    }
  }

  function distance(points, px, py) {
    let least = Math.hypot(points[0] - px, points[1] - py);
    for (let n = 2; n < points.length; n += 2) {
      const ax = points[n - 2] - px, ay = points[n - 1] - py, dx = points[n] - points[n - 2], dy = points[n + 1] - points[n - 1];
      const along = clamp(-(ax * dx + ay * dy) / (dx * dx + dy * dy || 1), 0, 1);
      least = Math.min(least, Math.hypot(ax + along * dx, ay + along * dy));
    }
    return least;
  }

  function encloses(rings, px, py) {
    let inside = false;
    for (const ring of rings) {
      for (let n = 0, m = ring.length - 2; n < ring.length; m = n, n += 2) {
        const crosses = ring[n + 1] > py !== ring[m + 1] > py;
        if (crosses && px < ring[n] + ((py - ring[n + 1]) * (ring[m] - ring[n])) / (ring[m + 1] - ring[n + 1])) inside = !inside;
      }
    }
    return inside;
  }

  // A name first, then the nearest ink, then the smallest wash. Between equals, the newer.
  function placeAt(px, py) {
    const name = world.views[view].names.find(([, outline]) => encloses([outline], px, py));
    if (name) return name[0];
    const reach = Math.max(REACH / scale, 20);
    let best = null, least = Infinity;
    for (const number of world.views[view].places) {
      const { box, lines, areas, discs } = world.places[number];
      if (px < box[0] - reach || px > box[2] + reach || py < box[1] - reach || py > box[3] + reach) continue;
      let off = Infinity;
      for (const line of lines) off = Math.min(off, distance(line, px, py));
      for (const [cx, cy, radius] of discs) off = Math.min(off, Math.max(Math.hypot(cx - px, cy - py) - radius, 0));
      const size = box[2] - box[0] + box[3] - box[1];
      if (off > reach) off = size < 400 || areas.some((rings) => encloses(rings, px, py)) ? reach + size : Infinity;
      if (off < Infinity && off <= least) [best, least] = [number, off];
    }
    return best;
  }

  const fingers = new Map();
  let slipped = 0;
  stage.addEventListener("pointerdown", (event) => {
    if (event.target.closest("button") || event.button > 1) return;
    stage.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    slipped = fingers.size > 1 ? Infinity : 0;
  });
  stage.addEventListener("pointermove", (event) => {
    const now = [event.clientX, event.clientY], was = fingers.get(event.pointerId);
    if (!was) {
      stage.style.cursor = placeAt(...onMap(...now)) ? "pointer" : "";
      return;
    }
    fingers.set(event.pointerId, now);
    slipped += Math.hypot(now[0] - was[0], now[1] - was[1]);
    pan((now[0] - was[0]) / fingers.size, (now[1] - was[1]) / fingers.size);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const apart = (at) => Math.hypot(at[0] - other[0], at[1] - other[1]) || 1;
      zoom(apart(now) / apart(was), onMap((now[0] + other[0]) / 2, (now[1] + other[1]) / 2));
    }
  });
  stage.addEventListener("pointerup", (event) => {
    if (fingers.delete(event.pointerId) && slipped < SLIP) self.onTap(placeAt(...onMap(event.clientX, event.clientY)));
  });
  stage.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  stage.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A trackpad's pinch arrives as Ctrl and the wheel, in much smaller steps.
    const turned = clamp(event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1), -200, 200);
    zoom(Math.exp(-turned / 500), onMap(event.clientX, event.clientY));
  }, { passive: false });

  const keys = {
    ArrowLeft: () => pan(80, 0), ArrowRight: () => pan(-80, 0), ArrowUp: () => pan(0, 80), ArrowDown: () => pan(0, -80),
    "+": () => zoom(1.5), "=": () => zoom(1.5), "-": () => zoom(1 / 1.5), 0: showWhole,
  };
  stage.addEventListener("keydown", (event) => event.ctrlKey || event.metaKey || keys[event.key]?.());
  document.getElementById("closer").onclick = keys["+"];
  document.getElementById("further").onclick = keys["-"];
  document.getElementById("whole").onclick = showWhole;
  new ResizeObserver(() => look(x, y, moved ? scale : 0)).observe(stage);

  self.showView = (number) => {
    view = number;
    [...sheet.children].forEach((picture, n) => (picture.hidden = n !== view));
    paintGlow();
  };
  self.firstViewOf = (number) => world.views.findIndex(({ places }) => places.includes(number));
  self.light = (number) => {
    lit = number;
    paintGlow();
  };
  self.goTo = (number) => {
    const [l, t, r, b] = world.places[number].box;
    moved = true;
    look((l + r) / 2, (t + b) / 2, Math.min(stage.clientWidth / (r - l + 700), stage.clientHeight / (b - t + 700), 0.7));
  };
  showWhole();
  return self;
})();
