// Addresses and history. An address is the id of what is on show: #turn-3, #chapter-2, #places, #place-12. A place or
// a list adds the map that it is seen on, as in #place-12/chapter-2, and a search is #search=words.
(() => {
  const stops = [...document.querySelectorAll("#chapters a")], story = byId("story"), found = byId("found");
  const LAST = stops.length - 1;
  // The list, or the figure in it, that was asked for; where the story was left; and how many steps Back can take.
  let listed = null, storyScroll = 0, depth = 0, timer = 0, known = null;

  // A history entry names the control that led on from it by its position among these.
  const controls = () => [...document.querySelectorAll("a, input, [tabindex]")];

  const searchAddress = () => new URLSearchParams({ search: search.field.value }).toString();

  function address() {
    const part = panel.part();
    if (part === story) return panel.reading()?.id ?? "story";
    if (part === found) return searchAddress();
    return (part.matches(".place") ? part : listed).id + (map.view() < LAST ? `/${stops[map.view()].hash.slice(1)}` : "");
  }

  function record(how, origin) {
    clearTimeout(timer);
    const state = { depth, scroll: panel.scroller.scrollTop, storyScroll, view: map.view(), origin: controls().indexOf(origin) };
    try {
      history[how](state, "", `#${address()}`);
    } catch {
      // Some mail apps' previews keep no history. The page works without it.
      depth = 0;
    }
    known = location.hash;
  }

  // Safari refuses a page that rewrites its address too often.
  function recordSoon() {
    clearTimeout(timer);
    timer = setTimeout(record, 200, "replaceState");
  }

  // Returns the heading of what was opened. An address that means nothing here opens the story.
  function show(to, view) {
    if (panel.part() === story) storyScroll = panel.scroller.scrollTop;
    const [id, chapter] = to.split("/"), stop = stops.findIndex((each) => each.hash === `#${chapter}`);
    const mark = /^place-(\d+)$/.exec(id)?.[1];
    let target = byId(mark ? `place-${world.placeOf[mark]}` : id);
    if (to.startsWith("search=")) {
      search.show(new URLSearchParams(to).get("search"));
      target = found;
    } else if (!target?.matches(".part, .chapter, .passage, .figure") || target === found) target = story;
    const part = target.closest(".part");
    if (part !== found) search.field.value = "";
    if (stop >= 0) view = stop;
    if (part === story) panel.showStory(target === story ? null : target);
    else if (part.matches(".place")) panel.showPlace(part, view);
    else panel.showList(part, view);
    listed = target;
    panel.scrollTo(target === part ? 0 : target);
    const heading = target.querySelector("h2, h3");
    document.title = target === story || !heading ? world.title : `${target.dataset.title ?? heading.textContent} · ${world.title}`;
    return target === found ? search.field : heading ?? target;
  }

  function focus(element) {
    element.focus({ preventScroll: true });
    return document.activeElement === element;
  }

  function go(to, origin, { scroll, view, stay } = {}) {
    const before = address();
    record("replaceState", origin);
    const heading = show(to, view);
    if (scroll !== undefined) panel.scrollTo(scroll);
    if (!stay) focus(heading);
    if (address() === before) return;
    depth += 1;
    record("pushState");
  }

  // After Back, Forward, a reload, or an address typed in.
  function arrive(first) {
    clearTimeout(timer);
    const state = history.state, to = location.hash.slice(1);
    const heading = show(to, state?.view ?? LAST);
    if (panel.part().matches(".place")) map.goToLit();
    depth = state?.depth ?? (first ? 0 : depth + 1);
    known = location.hash;
    if (state) {
      panel.scrollTo(state.scroll);
      storyScroll = state.storyScroll;
    }
    const origin = controls()[state?.origin];
    if ((to || !first) && !(origin && focus(origin))) focus(heading);
  }

  const toStory = (origin) => go(panel.reading()?.id ?? "story", origin, panel.part() === story ? {} : { scroll: storyScroll });

  function back(origin) {
    if (!depth) return toStory(origin);
    record("replaceState");
    history.back();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]');
    if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const part = panel.part(), stop = stops.indexOf(link);
    if (link.matches(".back")) return back(link);
    if (link.hash === "#story") return part === story ? go("story", link) : toStory(link);
    if (stop >= 0 && part.matches(".place")) go(part.id, link, { view: stop, stay: true, scroll: panel.scroller.scrollTop });
    else go(link.hash.slice(1), link, { view: link.closest("#places, #found") ? LAST : undefined });
    if (panel.part().matches(".place")) map.goToLit();
  });
  map.onTap = (place) => go(`place-${place}`, byId("stage"));

  search.field.addEventListener("input", () => {
    const typed = search.field.value;
    if (panel.part() !== found) return typed.trim() && go(searchAddress(), search.field);
    search.show(typed);
    panel.scrollTo(0);
    if (typed) recordSoon();
    else go(panel.reading()?.id ?? "story", search.field, { scroll: storyScroll, stay: true });
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing || panel.part() === story) return;
    event.preventDefault();
    back(document.activeElement);
  });

  panel.onScroll = recordSoon;
  history.scrollRestoration = "manual";
  addEventListener("popstate", () => arrive(false));
  addEventListener("hashchange", () => location.hash !== known && arrive(false));
  arrive(true);
  // The typeface changes the height of everything above, and a browser moves the focus to its own idea of the address.
  const first = location.hash;
  addEventListener("load", () => document.fonts.ready.then(() => first && location.hash === first && arrive(true)));
})();
