// Keeps a page of the draft up to date, and the reader's place in it.

const overlay = (page = document) => page.getElementById("figwright-draft");
const PLACE = `figwright-place ${location.pathname}`;

// Sliders go by experiment and setting, so that they survive a new figure above them or a new value.
const sliderName = (input) => `${input.closest("figure").dataset.experiment} ${input.labels[0].textContent}`;
const sliders = () => [...document.querySelectorAll(".slider input")];
const folds = () => [...document.querySelectorAll("details")];
const foldName = (fold) => fold.querySelector("summary")?.textContent;

function place() {
  const moved = sliders().filter((input) => input.value !== input.defaultValue);
  return {
    scroll: [scrollX, scrollY],
    stops: Object.fromEntries(moved.map((input) => [sliderName(input), input.getAttribute("aria-valuetext")])),
    open: folds().filter((fold) => fold.open).map(foldName),
    focus: document.activeElement?.id,
  };
}

function returnTo({ scroll, stops, open, focus }) {
  for (const input of sliders()) {
    const stop = JSON.parse(input.dataset.stops).indexOf(stops[sliderName(input)]);
    if (stop >= 0) {
      input.value = stop;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }
  for (const fold of folds()) fold.open ||= open.includes(foldName(fold));
  if (focus) document.getElementById(focus)?.focus({ preventScroll: true });
  scrollTo(...scroll);
}

// Changing the body in place is quicker, but brings in no styles and runs no scripts.
function needsReload(fresh) {
  const loaded = (page) => [...page.head.querySelectorAll("link, style, script")].map((tag) => tag.outerHTML).join();
  return (
    overlay(fresh)?.dataset.assets !== overlay().dataset.assets ||
    loaded(fresh) !== loaded(document) ||
    fresh.body.querySelector("script:not(#figwright-draft + *)")
  );
}

async function refresh() {
  const fresh = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  const here = place();
  if (needsReload(fresh)) {
    sessionStorage.setItem(PLACE, JSON.stringify(here));
    location.reload();
    await new Promise(() => {});
  }
  document.title = fresh.title;
  document.body.replaceWith(fresh.body);
  returnTo(here);
}

async function show({ version, busy, note }) {
  if (!busy && version !== overlay().dataset.version) await refresh();
  Object.assign(overlay().firstChild, { hidden: !busy, textContent: note || "building" });
}

// A browser allows only six connections to a server, so a hidden tab gives its own up.
let changes;
let shown = Promise.resolve();
function listen() {
  changes?.close();
  if (document.hidden) return;
  changes = new EventSource("/.figwright/changes");
  changes.onerror = () => show({ busy: true, note: "figwright serve is not running" });
  changes.onmessage = ({ data }) => (shown = shown.then(() => show(JSON.parse(data))).catch(console.warn));
}

if (sessionStorage.getItem(PLACE)) {
  const before = JSON.parse(sessionStorage.getItem(PLACE));
  sessionStorage.removeItem(PLACE);
  returnTo(before);
  document.fonts.ready.then(() => scrollTo(...before.scroll));
}
document.addEventListener("visibilitychange", listen);
listen();
