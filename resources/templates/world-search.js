// Searching the names, old and new, then what sort of thing each is, and then the story.
const search = (() => {
  const field = byId("search"), count = byId("count"), list = byId("results");
  const MOST = 200, EXCERPT = 140;

  // Letters that Unicode does not take apart into a plain letter and an accent.
  const PLAIN = { ø: "o", æ: "ae", œ: "oe", ß: "ss", đ: "d", ð: "d", þ: "th", ł: "l", ħ: "h", ı: "i", ŋ: "n", ŧ: "t", ς: "σ" };
  // Case, accents, apostrophes and punctuation make no difference, so "fenns ferry" finds Fenn’s Ferry.
  const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\0-~]/g, (letter) => PLAIN[letter] ?? letter)
    .replace(/[\p{M}\p{Cf}'’‘ʼ`]/gu, "").replace(/[\p{P}\s]+/gu, " ").trim();
  const words = (element) => element?.textContent.replace(/\s+/g, " ").trim() ?? "";

  let entries = null;
  function everything() {
    const entry = (href, title, detail, text) => ({ href, title, detail, text, folded: folded(text) });
    const names = [...document.querySelectorAll("#places li a")].map((link) => {
      const name = words(link.querySelector("bdi"));
      return { ...entry(link.getAttribute("href"), name, words(link.querySelector("small")), name), isName: true };
    });
    const figures = [...document.querySelectorAll(".figure")].map((figure) => {
      const name = figure.dataset.title, note = words(figure.querySelector(":scope > p > .said"));
      return { ...entry(`#${figure.id}`, name, note || words(figure.querySelector("small")), `${name} ${note}`), isName: true };
    });
    const sorts = [...document.querySelectorAll("#places li:not(.former) a, .figure")].map((each) => {
      const sort = words(each.querySelector("small"));
      return entry(each.getAttribute("href") ?? `#${each.id}`, words(each.querySelector("bdi")), sort, sort);
    });
    const lines = [...document.querySelectorAll(".passage")].flatMap((passage) =>
      [...passage.querySelectorAll("h3, p, blockquote")].map((line) => entry(`#${passage.id}`, passage.dataset.title, words(line), words(line))));
    return [...names, ...figures, ...sorts, ...lines];
  }

  function matching(typed) {
    const wanted = folded(typed), parts = wanted.split(" "), joined = parts.join(""), seen = new Set();
    const holds = (entry) => {
      if (!wanted) return entry.text.includes(typed.trim());
      const inAnyOrder = entry.isName && parts.every((part) => ` ${entry.folded}`.includes(` ${part}`));
      return inAnyOrder || entry.folded.includes(wanted) || (entry.isName && entry.folded.replaceAll(" ", "").includes(joined));
    };
    const rank = ({ isName, folded }) => (!isName ? 3 : folded === wanted ? 0 : ` ${folded}`.includes(` ${wanted}`) ? 1 : 2);
    const found = (entries ??= everything()).filter(holds).sort((one, other) => rank(one) - rank(other));
    return found.filter(({ href }) => !seen.has(href) && seen.add(href));
  }

  function excerpt(text, typed) {
    const start = text.length > EXCERPT ? Math.max(folded(text).indexOf(folded(typed)) - EXCERPT / 3, 0) : 0;
    const from = start && text.lastIndexOf(" ", start) + 1, shown = [...text.slice(from)];
    return (from ? "…" : "") + shown.slice(0, EXCERPT).join("") + (shown.length > EXCERPT ? "…" : "");
  }

  function result({ href, title, detail }, typed) {
    const item = document.createElement("li"), link = item.appendChild(document.createElement("a"));
    link.href = href;
    link.appendChild(document.createElement("bdi")).textContent = title;
    link.appendChild(document.createElement("small")).textContent = excerpt(detail, typed);
    return item;
  }

  field.addEventListener("keydown", (event) => {
    if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key) || !field.value.trim()) return;
    event.preventDefault();
    field.dispatchEvent(new Event("input"));
    list.querySelector("a")?.[event.key === "Enter" ? "click" : "focus"]();
  });
  list.addEventListener("keydown", (event) => {
    const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!way) return;
    event.preventDefault();
    const stops = [field, ...list.querySelectorAll("a")];
    stops[stops.indexOf(event.target) + way]?.focus();
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === field || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    field.focus();
    field.select();
  });

  return {
    field,
    show(typed) {
      if (field.value !== typed) field.value = typed;
      const found = typed.trim() ? matching(typed) : [];
      count.textContent = found.length > MOST ? `The first ${MOST} of ${found.length} found` : found.length ? `${found.length} found` : "Nothing on this map goes by that.";
      list.replaceChildren(...found.slice(0, MOST).map((entry) => result(entry, typed)));
    },
  };
})();
