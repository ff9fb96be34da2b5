// The map: moving about it, tapping it, and lighting up what the story speaks of.
const map = (() => {
  const [stage, sheet, shade] = ["stage", "sheet", "shade"].map(byId);
  const [left, top, right, bottom] = world.sheet;
  // In pixels: how far a tap may miss, how far it may slip before it is a drag, and a stage too small to read whole.
  const REACH = 22, SLIP = 8, NARROW = 600;
  // In milliseconds.
  const DOUBLE_TAP = 280, GLIDE = 350;
  // The map's point at the middle of the stage, and pixels to a map unit.
  let x = 0, y = 0, scale = 1;
  let view = world.views.length - 1, subject = {}, lit = [], gliding = 0;
  // Works out where to look, again whenever the stage changes size. Null once the reader has moved the map.
  let aim = null;
  // Where it last looked on purpose. A stage of another size may not allow all of that, but a later one may again.
  let chosen = [x, y, scale];
  // Whether the view or the subject changed when they were last given. If not, the map stays where it is.
  let changed = false;
  const self = { onTap() {}, view: () => view };

  const fitting = () => Math.min(stage.clientWidth / (right - left), stage.clientHeight / (bottom - top)) || 1;
  // Names are sharp at any size, but the ink is a picture.
  const closest = () => Math.max(world.density * (devicePixelRatio > 1 ? 1 : 1.5), 4 * fitting());
  const whole = () => [x, y, 0];

  function allowed(toX, toY, toScale) {
    const near = clamp(toScale, fitting(), closest());
    const within = (at, low, high, half) => (high - low < 2 * half ? (low + high) / 2 : clamp(at, low + half, high - half));
    return [within(toX, left, right, stage.clientWidth / near / 2), within(toY, top, bottom, stage.clientHeight / near / 2), near];
  }

  function look(...target) {
    cancelAnimationFrame(gliding);
    layOut(...target);
    chosen = [x, y, scale];
  }

  function layOut(...target) {
    // A phone hides the map behind a search.
    if (!stage.clientWidth || !stage.clientHeight) return;
    [x, y, scale] = allowed(...target);
    const lengths = {
      width: (right - left) * scale,
      height: (bottom - top) * scale,
      across: stage.clientWidth / 2 + (left - x) * scale,
      down: stage.clientHeight / 2 + (top - y) * scale,
    };
    // As properties that only the screen's styles use, so that a zoomed map still prints whole.
    for (const [name, length] of Object.entries(lengths)) sheet.style.setProperty(`--${name}`, `${length}px`);
    paintShade();
  }

  function glide(...target) {
    const from = [x, y, scale], to = allowed(...target), began = performance.now();
    const still = from.every((value, n) => Math.abs(value - to[n]) < 1e-6);
    if (still || matchMedia("(prefers-reduced-motion)").matches) return look(...to);
    (function frame() {
      const done = Math.min((performance.now() - began) / GLIDE, 1), eased = done * (2 - done);
      const between = (start, end) => start + (end - start) * eased;
      look(between(from[0], to[0]), between(from[1], to[1]), 1 / between(1 / from[2], 1 / to[2]));
      if (done < 1) gliding = requestAnimationFrame(frame);
    })();
  }

  function aimAt(target) {
    aim = target;
    glide(...aim());
  }

  function aroundLit() {
    if (!lit.length) return whole();
    const [l, t, r, b] = shapes.boxAround(lit);
    return [(l + r) / 2, (t + b) / 2, Math.min(stage.clientWidth / (r - l + 400), stage.clientHeight / (b - t + 300), 0.5)];
  }

  function onMap(clientX, clientY) {
    const box = stage.getBoundingClientRect();
    return [x + (clientX - box.left - box.width / 2) / scale, y + (clientY - box.top - box.height / 2) / scale];
  }

  function zoom(factor, [aboutX, aboutY] = [x, y], move = look) {
    factor = clamp(scale * factor, fitting(), closest()) / scale;
    aim = scale * factor > 1.001 * fitting() ? null : whole;
    move(aboutX + (x - aboutX) / factor, aboutY + (y - aboutY) / factor, scale * factor);
  }

  function pan(across, down) {
    if (scale > 1.001 * fitting()) aim = null;
    look(x - across / scale, y - down / scale, scale);
  }

  // The rest of the map is shaded, and what is lit is cut out of the shade. It is blurred, so it needs few pixels.
  function paintShade() {
    const pen = shade.getContext("2d"), size = scale / 2;
    [shade.width, shade.height] = [stage.clientWidth / 2, stage.clientHeight / 2];
    if (!lit.length) return;
    // Lighter beside the story, where the whole map is still being read.
    pen.globalAlpha = (subject.marks ? 0.2 : 0.33) * (world.dark ? 1.8 : 1);
    pen.fillStyle = world.dark ? "#000" : "#2b2118";
    pen.fillRect(0, 0, shade.width, shade.height);
    pen.globalCompositeOperation = "destination-out";
    pen.setTransform(size, 0, 0, size, shade.width / 2 - x * size, shade.height / 2 - y * size);
    pen.lineCap = pen.lineJoin = "round";
    pen.lineWidth = Math.max(110, 30 / scale);
    pen.globalAlpha = 1;
    for (const shape of lit) shapes.paint(pen, shape);
  }

  const placeAt = (...at) => shapes.placeAt(world.views[view], ...onMap(...at), Math.max(REACH / scale, 30));

  // A tap waits to see whether it is the first of two, so that zooming in never replaces the story.
  let firstTap = null;
  function tap(event) {
    const at = [event.clientX, event.clientY], first = firstTap;
    clearTimeout(first?.timer);
    firstTap = null;
    if (first && Math.hypot(at[0] - first.at[0], at[1] - first.at[1]) < 2 * REACH) {
      return scale > 0.99 * closest() ? aimAt(whole) : zoom(2.5, onMap(...at), glide);
    }
    const place = placeAt(...at);
    const timer = setTimeout(() => {
      firstTap = null;
      if (place) self.onTap(place);
    }, DOUBLE_TAP);
    firstTap = { at, timer };
  }

  const fingers = new Map();
  let slipped = 0;
  stage.addEventListener("pointerdown", (event) => {
    if (event.button > 1) return;
    stage.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    slipped = fingers.size > 1 ? Infinity : 0;
  });
  stage.addEventListener("pointermove", (event) => {
    const now = [event.clientX, event.clientY], was = fingers.get(event.pointerId);
    if (!was) {
      stage.style.cursor = placeAt(...now) ? "pointer" : "";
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
  stage.addEventListener("pointerup", (event) => fingers.delete(event.pointerId) && slipped < SLIP && tap(event));
  stage.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  stage.addEventListener("wheel", (event) => {
    event.preventDefault();
    // A trackpad's pinch arrives as Ctrl and the wheel, in much smaller steps.
    const turned = clamp(event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1), -200, 200);
    zoom(Math.exp(-turned / 500), onMap(event.clientX, event.clientY));
  }, { passive: false });

  const keys = {
    ArrowLeft: () => pan(80, 0), ArrowRight: () => pan(-80, 0), ArrowUp: () => pan(0, 80), ArrowDown: () => pan(0, -80),
    "+": () => zoom(1.5), "=": () => zoom(1.5), "-": () => zoom(1 / 1.5), 0: () => aimAt(whole),
  };
  stage.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
  byId("closer").onclick = keys["+"];
  byId("further").onclick = keys["-"];
  byId("whole").onclick = keys[0];
  new ResizeObserver(() => (aim ? look(...aim()) : layOut(...chosen))).observe(stage);

  // `about` names the Marks and the places to light.
  self.show = (number, about = subject) => {
    changed = JSON.stringify([view, subject]) !== JSON.stringify([number, about]);
    [view, subject] = [number, about];
    for (const layer of sheet.querySelectorAll("[data-view]")) layer.classList.toggle("shown", Number(layer.dataset.view) === view);
    lit = shapes.of(world.views[view], subject);
    paintShade();
  };
  self.goToLit = () => changed && lit.length && aimAt(aroundLit);
  // While the story is read. A map that the reader has moved is left alone, unless what is lit is out of sight.
  self.follow = () => {
    if (!changed) return;
    if (aim) return aimAt(() => (stage.clientWidth < NARROW ? aroundLit() : whole()));
    if (!lit.length) return;
    const [toX, toY, toScale] = aroundLit();
    const unseen = Math.abs(toX - x) * scale > stage.clientWidth / 2 || Math.abs(toY - y) * scale > stage.clientHeight / 2;
    if (unseen) glide(toX, toY, Math.min(scale, toScale));
  };
  aim = whole;
  look(...aim());
  return self;
})();
