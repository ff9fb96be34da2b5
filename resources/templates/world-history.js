// Addresses and history. An address is the id of what is on show: #today, #turn-3, #chapter-2, #places, #place-12. A place or
// a list adds the map that it is seen on, as in #place-12/chapter-2, and a search is #search=words.
(() => {
  const stops = [...document.querySelectorAll("#chapters a")], [today, story, found] = ["today", "story", "found"].map(byId);
  const LAST = stops.length - 1;
  // The list, or the item in it, that was asked for; and how many steps Back can take.
  let listed = today, depth = 0, timer = 0, known = null;
  // Bookmarks: where the story was left, and where a search was begun.
  let inStory = { to: "story" }, beforeSearch = { to: "today" };

  // A history entry names the control that led on from it by its position among these.
  const controls = () => [...document.querySelectorAll("a, input, [tabindex]")];

  const searchAddress = () => new URLSearchParams({ search: search.field.value }).toString();

  function address() {
    const part = panel.part();
    if (part === story) return panel.reading()?.id ?? "story";
    if (part === found) return searchAddress();
    return (part.matches(".place") ? part : listed).id + (map.view() < LAST ? `/${stops[map.view()].hash.slice(1)}` : "");
  }

  const bookmark = () => ({ to: address(), at: panel.position(), view: map.view() });

  function record(how, origin) {
    clearTimeout(timer);
    const state = { ...bookmark(), depth, inStory, beforeSearch, origin: controls().indexOf(origin) };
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

  // Returns the heading of what was opened. An address that means nothing here opens the present.
  function show(to, view) {
    if (panel.part() === story) inStory = bookmark();
    const [id, chapter] = to.split("/"), stop = stops.findIndex((each) => each.hash === `#${chapter}`);
    const mark = /^place-(\d+)$/.exec(id)?.[1];
    let target = byId(mark ? `place-${world.placeOf[mark]}` : id);
    if (to.startsWith("search=")) {
      search.show(new URLSearchParams(to).get("search"));
      target = found;
    } else if (!target?.matches(".part, .chapter, .passage, .section, .figure") || target === found) target = today;
    const part = target.closest(".part");
    if (part !== found) search.field.value = "";
    if (stop >= 0) view = stop;
    if (part === story) panel.showStory(target === story ? null : target);
    else if (part.matches(".place")) panel.showPlace(part, view);
    else if (part === found) panel.showFound();
    else panel.showList(part, target, view);
    listed = target;
    panel.scrollTo(target === part ? null : target);
    const heading = target.querySelector("h2, h3");
    document.title = target === today || target === story || !heading ? world.title : `${target.dataset.title ?? heading.textContent} · ${world.title}`;
    return target === found ? search.field : heading ?? target;
  }

  function focus(element) {
    element.focus({ preventScroll: true });
    return document.activeElement === element;
  }

  // With `stay` the focus is not moved, and with `replace` no step is added to the history.
  function go({ to, at, view }, origin, { stay, replace } = {}) {
    const before = address();
    record("replaceState", origin);
    const heading = show(to, view);
    if (at !== undefined) panel.scrollTo(at);
    if (!stay) focus(heading);
    if (replace || address() === before) return record("replaceState");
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
    if (state?.inStory) {
      panel.scrollTo(state.at);
      ({ inStory, beforeSearch } = state);
    }
    const origin = controls()[state?.origin];
    if ((to || !first) && !(origin && focus(origin))) focus(heading);
  }

  function back(origin) {
    if (!depth) return go({ to: "today" }, origin);
    record("replaceState");
    history.back();
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]');
    if (!link || event.button || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (link.matches(".back")) return back(link);
    if (link.hash === "#story") return go(panel.part() === story ? { to: "story" } : inStory, link);
    if (stops.includes(link)) chooseStop(link);
    else go({ to: link.hash.slice(1), view: link.closest("#today, #places, #found") ? LAST : undefined }, link);
    if (panel.part().matches(".place")) map.goToLit();
  });
  map.onTap = (place) => go({ to: `place-${place}` }, byId("stage"));

  // The focus stays among the stops. An open place stays open, and is still one step from what led to it.
  function chooseStop(stop) {
    const part = panel.part();
    if (!part.matches(".place")) return go({ to: stop.hash.slice(1) }, stop, { stay: true });
    go({ to: part.id, at: panel.position(), view: stops.indexOf(stop) }, stop, { stay: true, replace: true });
  }

  byId("chapters").addEventListener("keydown", (event) => {
    const next = stops[stops.indexOf(event.target) + { ArrowRight: 1, ArrowLeft: -1 }[event.key]];
    if (!next || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    focus(next);
    next.click();
  });

  search.field.addEventListener("input", () => {
    const typed = search.field.value;
    if (panel.part() !== found) {
      beforeSearch = bookmark();
      return typed.trim() && go({ to: searchAddress() }, search.field);
    }
    search.show(typed);
    panel.scrollTo(null);
    if (typed) recordSoon();
    else go(beforeSearch, search.field, { stay: true });
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || event.isComposing || [today, story].includes(panel.part())) return;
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
