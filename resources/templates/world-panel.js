// The panel beside the map, which shows one part at a time, and keeps the map in step with it.
const panel = (() => {
  const scroller = byId("panel"), story = byId("story"), strip = byId("chapters");
  const stops = [...strip.querySelectorAll("a")], passages = [...story.querySelectorAll(".passage")];
  const LAST = world.views.length - 1;
  // The part on show, the chapter or passage being read, and the scroll at which that was settled.
  let part = story, reading = null, settledAt = 0;
  const self = { onScroll() {}, part: () => part, reading: () => reading, scroller };

  const numbers = (list) => (list ? list.split(" ").map(Number) : []);
  const offset = (element) => element.getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop;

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
    // A scroll of the page's own making leaves the passage that it was made for.
    if (Math.abs(scroller.scrollTop - settledAt) < 2 || matchMedia("print").matches) return;
    settledAt = scroller.scrollTop;
    if (part === story && passageInSight() !== reading) read(passageInSight());
    self.onScroll();
  });
  new ResizeObserver(showChosenStop).observe(strip);

  self.scrollTo = (where) => {
    scroller.scrollTop = typeof where === "number" ? where : offset(where);
    settledAt = scroller.scrollTop;
  };

  self.showStory = (section) => {
    open(story);
    read(section);
  };

  self.showList = (list, view = map.view()) => {
    open(list);
    showView(view, {});
    map.follow();
  };

  // Without a view, the one on show is kept if the place is in it.
  self.showPlace = (place, view) => {
    const id = Number(place.dataset.place), holds = (number) => id in world.views[number].places;
    view ??= holds(map.view()) ? map.view() : LAST;
    open(place);
    showView(view, { places: [id] });
    for (const moment of place.querySelectorAll(".life > li")) moment.classList.toggle("later", Number(moment.dataset.view) > view);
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
