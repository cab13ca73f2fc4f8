// A message's components: rows of buttons and menus, and the frame, texts and separators of a panel.

import { cssColor, make } from "./elements.js";
import { blocks } from "./markdown.js";
import { closedMenu } from "./menus.js";

function row(item, context) {
  return make("div", { className: "row" }, components(item.components, context));
}

function button(item, { send }) {
  const onclick = () => send({ press: item.custom_id });
  return make("button", { className: `style${item.style}`, disabled: item.disabled, onclick }, item.label);
}

function menu(item, { send }) {
  return closedMenu(item, (values) => send({ pick: item.custom_id, values }));
}

function menuOfPeople(item, context) {
  const options = Object.entries(context.people).map(([value, label]) => ({ value, label }));
  return menu({ ...item, options }, context);
}

function text(item, { names }) {
  return make("div", {}, blocks(item.content, names));
}

function separator() {
  return make("hr");
}

function container(item, context) {
  const frame = make("div", { className: "frame" }, components(item.components, context));
  frame.style.borderLeftColor = cssColor(item.accent_color);
  return frame;
}

// By Discord's numbers for them.
const KINDS = { 1: row, 2: button, 3: menu, 5: menuOfPeople, 10: text, 14: separator, 17: container };

// The context has `send` for a press or a pick, `names` for mentions, and the server's `people`.
export function components(items, context) {
  return items.map((item) => KINDS[item.type]?.(item, context));
}
