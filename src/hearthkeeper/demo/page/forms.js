// The bot's pop-up forms, and the page's own question before a reset.

import { $, make } from "./elements.js";

export function openDialog(title, content, confirm, onsubmit) {
  const heading = make("h2", { id: "form-title" }, title);
  const cancel = make("button", { type: "button", onclick: closeDialog }, "Cancel");
  const buttons = make("div", { className: "row" }, make("button", { className: "style1" }, confirm), cancel);
  $("form").replaceChildren(make("form", { method: "dialog", onsubmit }, heading, content, buttons));
  $("form").showModal();
}

export function closeDialog() {
  $("form").close();
}

function box({ style, custom_id: name, value, placeholder, required, max_length: maxLength }) {
  const properties = { name, defaultValue: value ?? "", placeholder: placeholder ?? "", rows: 5, required, maxLength };
  return make(style === 2 ? "textarea" : "input", properties);
}

export function openForm(form, act) {
  const boxes = form.components.map(({ component }) => box(component));
  const labels = boxes.map((each, n) => make("label", {}, form.components[n].label, each));
  const values = () => Object.fromEntries(boxes.map((each) => [each.name, each.value]));
  openDialog(form.title, labels, "Submit", () => void act({ form: form.key, values: values() }));
}
