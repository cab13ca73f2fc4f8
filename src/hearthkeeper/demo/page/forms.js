// The bot's pop-up forms, and the page's own question before a reset.

import { $, make } from "./elements.js";
import { sizeFault } from "./files.js";

const FILE_UPLOAD = 19;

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

function textInput({ style, value, placeholder, max_length: maxLength }) {
  const properties = { defaultValue: value ?? "", placeholder: placeholder ?? "", rows: 4, maxLength };
  return make(style === 2 ? "textarea" : "input", properties);
}

function fileInput() {
  const onchange = ({ target }) => target.setCustomValidity(sizeFault(target.files[0]));
  return make("input", { type: "file", onchange });
}

function box({ label, description, component }) {
  const input = component.type === FILE_UPLOAD ? fileInput() : textInput(component);
  input.id = component.custom_id;
  input.required = component.required;
  const help = description && make("small", { id: `${input.id}-help` }, description);
  if (help) input.setAttribute("aria-describedby", help.id);
  return make("div", { className: "box" }, make("label", { htmlFor: input.id }, label), help, input);
}

function answers() {
  const inputs = [...$("form").querySelectorAll("input, textarea")];
  return Object.fromEntries(inputs.map((each) => [each.id, each.files ? each.files[0] : each.value]));
}

export function openForm(form, send) {
  openDialog(form.title, form.components.map(box), "Submit", () => void send({ form: form.key, values: answers() }));
}
