// Everything here is an extra: without script, pages show each figure's declared run.
"use strict";

const page = document.documentElement;
page.classList.add("scripted");

// A browser may refuse storage, as some do for a page opened from a folder.
function remembered(action) {
  try {
    return action(localStorage);
  } catch {
    return null;
  }
}

page.dataset.scheme = remembered((storage) => storage.getItem("scheme")) ?? "";

function switchScheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  page.dataset.scheme = (page.dataset.scheme || system) === "dark" ? "light" : "dark";
  remembered((storage) => storage.setItem("scheme", page.dataset.scheme));
}

// The declared run may lie off the grid of the others, so take the nearest one that the moved slider allows.
function showRun(moved) {
  const figure = moved.closest("figure");
  const sliders = [...figure.querySelectorAll(".slider input")];
  const parts = [...figure.querySelectorAll("[data-position]")];
  const distance = (part) =>
    part.dataset.position
      .split(" ")
      .reduce((sum, stop, i) => sum + Math.abs(stop - sliders[i].value) * (sliders[i] === moved ? 1000 : 1), 0);
  const position = parts.reduce((best, part) => (distance(part) < distance(best) ? part : best)).dataset.position;
  for (const part of parts) {
    part.dataset.declared ??= String(!part.hidden);
    part.hidden = part.dataset.position !== position;
  }
  position.split(" ").forEach((stop, i) => {
    const label = JSON.parse(sliders[i].dataset.stops)[stop];
    sliders[i].value = stop;
    sliders[i].setAttribute("aria-valuetext", label);
    sliders[i].nextElementSibling.value = label;
  });
}

// The contents mark the section that is being read.
function markSection() {
  const links = [...document.querySelectorAll(".contents a")];
  const top = (link) => document.getElementById(decodeURIComponent(link.hash.slice(1)))?.getBoundingClientRect().top;
  const current = links.findLast((link) => top(link) < innerHeight / 3);
  for (const link of links) link.ariaCurrent = link === current ? "location" : null;
}

// A number may link to a row of a run that is folded away.
function unfoldTarget() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (target?.closest("details:not([open])")) {
    target.closest("details").open = true;
    target.scrollIntoView();
  }
}

// Chromium keeps room for the widest root sign of the font, and leaves what it did not use after the root.
function closeUpRoots() {
  const right = (part) => part.getBoundingClientRect().right;
  const roots = [...document.querySelectorAll("msqrt:has(*)")];
  const spare = roots.map((root) => (right(root) - right(root.lastElementChild)) / parseFloat(getComputedStyle(root).fontSize));
  roots.forEach((root, i) => spare[i] > 0.15 && (root.style.marginRight = `${0.08 - spare[i]}em`));
}

addEventListener("load", () => document.fonts.ready.then(closeUpRoots));
addEventListener("scroll", markSection, { passive: true });
addEventListener("DOMContentLoaded", unfoldTarget);
addEventListener("hashchange", unfoldTarget);
document.addEventListener("click", (event) => event.target.closest(".scheme") && switchScheme());
document.addEventListener("input", (event) => event.target.matches(".slider input") && showRun(event.target));
