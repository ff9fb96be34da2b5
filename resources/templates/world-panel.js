// The panel beside the map, which shows one part at a time, and keeps the map in step with it.
const panel = (() => {
  const scroller = byId("panel"), story = byId("story"), strip = byId("chapters");
  const stops = [...strip.querySelectorAll("a")], passages = [...story.querySelectorAll(".passage")];
  const LAST = world.views.length - 1;
  // The part on show, and the chapter or passage being read.
  let part = byId("today"), reading = null;
  // The reader's position, with the scroll and the panel's size at which it was taken.
  let settled = { at: null, scroll: 0, size: "" };
  const self = { onScroll() {}, part: () => part, reading: () => reading, position: () => settled.at };

  const numbers = (list) => (list ? list.split(" ").map(Number) : []);
  const offset = (element) => element.getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop;

  const size = () => `${scroller.clientWidth} ${scroller.clientHeight}`;
  const blocks = () => [part, ...part.querySelectorAll("header, hgroup, .passage, .section, .topic, .figure, .run, li")];
  const printing = () => matchMedia("print").matches;

  // A position is a block of text and the share of it that is above the panel, so it means the same at any width.
  function settle(at) {
    if (at === undefined) {
      const top = scroller.scrollTop, all = blocks(), block = Math.max(all.findLastIndex((each) => offset(each) <= top + 1), 0);
      const above = top - offset(all[block]);
      at = top ? { block, share: above > 1 ? above / (all[block].getBoundingClientRect().height || 1) : 0 } : null;
    }
    settled = { at, scroll: scroller.scrollTop, size: size() };
  }

  // To an element, to a position, or with null to the top.
  self.scrollTo = (where) => {
    if (where instanceof Element) {
      scroller.scrollTop = Math.round(offset(where));
      return settle();
    }
    const block = blocks()[where?.block];
    scroller.scrollTop = block ? Math.round(offset(block) + where.share * block.getBoundingClientRect().height) : 0;
    settle(where);
  };

  function keepPosition() {
    if (printing()) return;
    self.scrollTo(settled.at);
    if (part !== story || !reading) return;
    const [inner, outer] = [reading, scroller].map((each) => each.getBoundingClientRect());
    if (inner.top > outer.bottom || inner.bottom < outer.top) self.scrollTo(reading);
  }

  function showChosenStop() {
    const stop = stops[map.view()];
    strip.scrollLeft = stop.offsetLeft - (strip.clientWidth - stop.offsetWidth) / 2;
  }

  function showView(number, about) {
    map.show(number, about);
    stops.forEach((stop, n) => stop.setAttribute("aria-current", n === number));
    showChosenStop();
  }

  function open(next) {
    part.classList.remove("open");
    (part = next).classList.add("open");
    const tab = part.matches(".place") ? "places" : part.id;
    for (const link of document.querySelectorAll("#tabs a")) link.setAttribute("aria-current", link.hash === `#${tab}`);
  }

  function read(section) {
    reading?.classList.remove("reading");
    (reading = section)?.classList.add("reading");
    const about = { marks: numbers(section?.dataset.marks), places: numbers(section?.dataset.places) };
    showView(section ? Number(section.closest("[data-view]").dataset.view) : LAST, about);
    map.follow();
  }

  // The passage under a line near the top. The line sinks toward the end, so that the last passages have their turn.
  function passageInSight() {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    const left = scrollHeight - clientHeight - scrollTop;
    const line = scrollTop + Math.max(Math.min(clientHeight / 4, scrollTop), clientHeight - left - 1);
    if (scrollTop < 8) return null;
    const chapter = [...story.querySelectorAll(".chapter")].findLast((each) => offset(each) <= line);
    return passages.findLast((passage) => passage.parentNode === chapter && offset(passage) <= line) ?? chapter ?? null;
  }

  scroller.addEventListener("scroll", () => {
    if (size() !== settled.size) return keepPosition();
    // A scroll of the page's own making leaves the passage that it was made for.
    if (Math.abs(scroller.scrollTop - settled.scroll) < 2 || printing()) return;
    settle();
    if (part === story && passageInSight() !== reading) read(passageInSight());
    self.onScroll();
  });
  new ResizeObserver(showChosenStop).observe(strip);
  new ResizeObserver(keepPosition).observe(scroller);
  document.fonts.addEventListener("loadingdone", keepPosition);

  // The panel is the only thing that scrolls, so it takes the keys that nothing else has a use for.
  document.addEventListener("keydown", (event) => {
    if (scroller.contains(event.target) || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    const page = 0.875 * scroller.clientHeight, all = scroller.scrollHeight;
    const others = { " ": event.shiftKey ? -page : page, ArrowDown: 40, ArrowUp: -40, End: all, Home: -all };
    const down = { PageDown: page, PageUp: -page, ...(event.target.matches("input, button") ? {} : others) }[event.key];
    if (!down) return;
    event.preventDefault();
    scroller.scrollBy(0, down);
  });

  self.showStory = (section) => {
    open(story);
    read(section);
  };

  // A search leaves the map as it is.
  self.showFound = () => open(byId("found"));

  // `item` is what was asked for in it, whose places are lit.
  self.showList = (list, item, view = map.view()) => {
    open(list);
    showView(list.id === "today" ? LAST : view, item.dataset.places ? { places: numbers(item.dataset.places) } : {});
    map.follow();
  };

  // Without a view, the one on show is kept if the place is in it.
  self.showPlace = (place, view) => {
    const id = Number(place.dataset.place), holds = (number) => id in world.views[number].places;
    view ??= holds(map.view()) ? map.view() : LAST;
    open(place);
    showView(view, { places: [id] });
    for (const moment of place.querySelectorAll(".run")) moment.classList.toggle("later", Number(moment.dataset.view) > view);
    const then = world.views[view].places[id], states = { standing: "", ruined: "in ruins", drowned: "drowned", ghost: "gone" };
    const facts = then ? [then.name && `called ${then.name}`, states[then.state]].filter(Boolean) : ["not yet on the map"];
    place.querySelector(".then").textContent = view < LAST && facts.length ? `${stops[view].dataset.title}: ${facts.join(", and ")}.` : "";
  };

  // On a phone, the grip shares the height between the map and the panel. A tap swaps them; a drag sets any share.
  const grip = byId("grip"), stage = byId("stage"), LEAST_MAP = 72;
  let held = null, dragged = false;
  function setMapHeight(pixels) {
    const most = stage.clientHeight + scroller.clientHeight - LEAST_MAP;
    document.body.style.setProperty("--map", pixels === null ? "" : `${(100 * clamp(pixels, LEAST_MAP, most)) / innerHeight}vh`);
    grip.setAttribute("aria-expanded", pixels !== null && stage.clientHeight < 2 * LEAST_MAP);
  }
  grip.onpointerdown = (event) => {
    grip.setPointerCapture(event.pointerId);
    [held, dragged] = [{ y: event.clientY, height: stage.clientHeight }, false];
  };
  grip.onpointermove = (event) => {
    if (held && (dragged ||= Math.abs(event.clientY - held.y) > 6)) setMapHeight(held.height + event.clientY - held.y);
  };
  grip.onpointerup = grip.onpointercancel = () => (held = null);
  grip.onclick = (event) => {
    if (!dragged || !event.detail) setMapHeight(grip.getAttribute("aria-expanded") === "true" ? null : LEAST_MAP);
  };

  // On paper, the afterword has the map as it ended beside it. The pictures are copied here to keep the file small.
  for (const figure of document.querySelectorAll("figure[data-copy]")) {
    const layers = document.querySelectorAll(`#sheet > .base, #sheet > [data-view="${figure.dataset.copy}"]`);
    figure.querySelector(".sheet").append(...[...layers].map((layer) => layer.cloneNode(true)));
    figure.hidden = false;
  }
  return self;
})();
