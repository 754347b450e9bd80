// The search box. A browser lets no page that is opened from a folder fetch the index, so there it stays hidden.
"use strict";

if (location.protocol !== "file:") {
  const MOST_RESULTS = 8;
  const root = new URL(".", document.currentScript.src);
  const part = (selector) => document.querySelector(`.search ${selector}`);
  let engine;

  const load = () =>
    (engine ??= import(new URL("pagefind/pagefind.js", root)).then(async (pagefind) => {
      await pagefind.options({ baseUrl: root.pathname, excerptLength: 24 });
      return pagefind;
    }));

  // A result leads to the section of its essay that shows the most of the words, and then has the most matches.
  function entry({ meta, sub_results }) {
    const worth = ({ excerpt, locations }) =>
      new Set(excerpt.toLowerCase().match(/<mark>\p{L}{0,4}/gu)).size * 1000 + locations.length;
    const best = sub_results.reduce((one, other) => (worth(other) > worth(one) ? other : one));
    const item = document.createElement("li");
    item.innerHTML = `<a><b></b><span>${best.excerpt}</span></a>`; // pagefind escapes its excerpts
    item.firstChild.href = best.url;
    item.querySelector("b").textContent = best.anchor ? `${meta.title} › ${best.title}` : meta.title;
    return item;
  }

  async function answer(words) {
    try {
      const { results } = await (await load()).search(words);
      const pages = await Promise.all(results.slice(0, MOST_RESULTS).map((result) => result.data()));
      const count = results.length > MOST_RESULTS ? `The best ${MOST_RESULTS} of ${results.length}` : results.length;
      return [results.length ? `${count} page${results.length > 1 ? "s" : ""}` : "Nothing found", pages.map(entry)];
    } catch {
      return ["The search index could not be loaded. Reload the page.", []];
    }
  }

  async function search() {
    const words = part("input").value.trim();
    const [status, entries] = words ? await answer(words) : ["", []];
    if (words !== part("input").value.trim()) return;
    part(".found").hidden = !words;
    part("[role=status]").textContent = status;
    part("ol").replaceChildren(...entries);
  }

  function steer(event) {
    const stops = [...document.querySelectorAll(".search input, .found:not([hidden]) a")];
    const at = stops.indexOf(event.target);
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "/" && !event.target.matches("input, textarea") && !event.ctrlKey && !event.metaKey) {
      stops[0].focus();
    } else if (at >= 0 && step) {
      stops[at + step]?.focus();
    } else if (at > 0 && event.key === "Escape") {
      stops[0].focus();
    } else if (at === 0 && event.key === "Enter") {
      stops[1]?.click();
    } else return;
    event.preventDefault();
  }

  document.documentElement.classList.add("searchable");
  document.addEventListener("input", (event) => event.target.matches(".search input") && search());
  document.addEventListener("focusin", (event) => {
    if (event.target.matches(".search input")) search();
  });
  document.addEventListener("keydown", steer);
  for (const type of ["click", "focusin"]) {
    document.addEventListener(type, ({ target }) => {
      if (!target.closest(".search") || (type === "click" && target.closest("a"))) part(".found").hidden = true;
    });
  }
}
