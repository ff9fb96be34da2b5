// The panel beside the map: the chronicle, one place's story, or what a search found.
(() => {
  const [panel, chronicle, found, back, search] = ["panel", "chronicle", "found", "back", "search"].map((id) => document.getElementById(id));
  const steps = [...document.querySelectorAll("#chapters button")];
  const places = [...document.querySelectorAll(".place")];
  let reading = 0;

  function show(part) {
    if (!chronicle.hidden) reading = panel.scrollTop;
    chronicle.hidden = part !== chronicle;
    back.hidden = part === chronicle;
    found.hidden = part !== found;
    for (const place of places) place.classList.toggle("open", place === part);
    map.light(Number(part.dataset.place) || null);
    panel.scrollTop = part === chronicle ? reading : 0;
  }

  function step(number) {
    map.showView(number);
    steps.forEach((button, n) => button.setAttribute("aria-pressed", n === number));
    steps[number].scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function read(part) {
    show(chronicle);
    panel.scrollTop = part.offsetTop;
  }

  function visit(place) {
    const number = Number(place.dataset.place), first = map.firstViewOf(number);
    if (first > map.view()) step(first);
    show(place);
    map.goTo(number);
  }

  const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/’/g, "'").replace(/\s+/g, " ").toLowerCase();

  function result(title, detail, open) {
    const link = document.createElement("a");
    link.href = "#";
    link.appendChild(document.createElement("bdi")).textContent = title;
    link.appendChild(document.createElement("small")).textContent = detail;
    link.onclick = (event) => {
      event.preventDefault();
      open();
    };
    return link;
  }

  function find() {
    const wanted = folded(search.value).trim();
    if (!wanted) return show(chronicle);
    const holds = (element) => folded(element.textContent).includes(wanted);
    const results = places
      .filter((place) => holds(place.querySelector("h2")))
      .map((place) => result(place.querySelector("h2").textContent, place.querySelector(".byline").textContent, () => visit(place)));
    for (const passage of chronicle.querySelectorAll(".passage")) {
      const line = [...passage.children].find(holds);
      if (line) results.push(result(passage.querySelector("h3").firstChild.textContent, line.textContent, () => read(passage)));
    }
    const count = document.createElement("p");
    count.className = "byline";
    count.textContent = results.length ? `${results.length} found` : "Nothing on this map goes by that.";
    found.replaceChildren(count, ...results);
    show(found);
  }

  map.onTap = (number) => show(number ? document.getElementById(`place-${number}`) : chronicle);
  steps.forEach((button, number) => {
    button.onclick = () => {
      step(number);
      read(chronicle.querySelectorAll(".landmark")[number]);
    };
  });
  panel.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#place-"]');
    if (!link) return;
    event.preventDefault();
    visit(document.getElementById(link.hash.slice(1)));
  });
  back.onclick = () => show(chronicle);
  search.oninput = find;
  search.onkeydown = (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    find();
    if (!found.hidden) found.querySelector("a")?.click();
    search.blur();
  };
  document.addEventListener("keydown", (event) => event.key === "Escape" && show(chronicle));
})();
