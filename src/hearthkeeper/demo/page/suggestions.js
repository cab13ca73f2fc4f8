// The list above the command line, as an ARIA combobox: the focus stays in the line, and the keys work the list.

import { $, make } from "./elements.js";

const line = $("line");
const list = $("suggestions");
let lookUp; // gives the suggestions for a line
let shown = [];
let active = -1; // nothing is highlighted until an arrow is pressed, so that Enter sends what was typed
let wanted = null; // the line that the list should be for; null once it is closed
let loading = null; // one look-up at a time, so that fast typing builds no queue ahead of Send

function highlight(index) {
  active = index;
  [...list.children].forEach((item, n) => (item.ariaSelected = String(n === index)));
  const item = list.children[index];
  if (!item) return line.removeAttribute("aria-activedescendant");
  line.setAttribute("aria-activedescendant", item.id);
  item.scrollIntoView({ block: "nearest" });
}

function option(one, n) {
  const properties = { id: `suggestion-${n}`, role: "option", onclick: () => choose(one) };
  return make("li", properties, one.label, " ", make("small", {}, one.note));
}

function show(suggestions) {
  shown = suggestions;
  list.replaceChildren(...shown.map(option));
  list.hidden = !shown.length;
  list.scrollTop = 0;
  line.ariaExpanded = String(!list.hidden);
  highlight(-1);
}

export function closeSuggestions() {
  wanted = null;
  show([]);
}

async function load() {
  let asked;
  while (wanted !== null && asked !== wanted) {
    asked = wanted;
    const found = await lookUp(asked);
    if (asked === wanted) show(found);
  }
}

function refresh() {
  if (!line.value.startsWith("/")) return closeSuggestions();
  highlight(-1);
  wanted = line.value;
  loading ??= load().finally(() => (loading = null));
}

export function fill(text) {
  line.value = text;
  line.focus();
  line.scrollLeft = line.scrollWidth;
  closeSuggestions();
}

function choose(suggestion) {
  fill(suggestion.line);
  refresh();
}

function move(step) {
  if (list.hidden) return refresh();
  const from = active < 0 && step < 0 ? 0 : active;
  highlight((from + step + shown.length) % shown.length);
}

async function complete() {
  const highlighted = shown[active];
  if (!highlighted) await loading; // the list on show may be for fewer letters than have been typed
  const chosen = highlighted ?? shown[0];
  if (chosen) choose(chosen);
}

function onKey(event) {
  if (event.isComposing) return;
  const isOpen = !list.hidden || (loading && wanted !== null);
  if (event.key === "ArrowDown") move(1);
  else if (event.key === "ArrowUp") move(-1);
  else if (event.key === "Escape" && isOpen) closeSuggestions();
  else if (event.key === "Tab" && isOpen && !event.shiftKey) complete();
  else if (event.key === "Enter" && active >= 0) complete();
  else return;
  event.preventDefault();
}

export function suggestFrom(source) {
  lookUp = source;
  line.oninput = refresh;
  line.onkeydown = onKey;
  line.onblur = closeSuggestions;
  list.onmousedown = (event) => event.preventDefault(); // keeps the focus in the line
}
