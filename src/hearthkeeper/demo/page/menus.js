// Menus as Discord's phone client has them: a closed one is a button, which opens a sheet of rows.

import { $, make } from "./elements.js";

const KEY_STEPS = { ArrowDown: 1, ArrowUp: -1 };
const isTicked = (row) => row.ariaSelected === "true";

export function closeSheet() {
  $("sheet").close();
}

function row({ label, description, value, default: isChosen }, onclick) {
  const words = make("span", {}, make("b", {}, label), description && make("small", {}, description));
  return make("button", { role: "option", ariaSelected: String(Boolean(isChosen)), value, onclick }, words);
}

function moveFocus(event, rows) {
  const step = KEY_STEPS[event.key];
  if (!step) return;
  event.preventDefault();
  rows.at((rows.indexOf(event.target) + step) % rows.length).focus();
}

function rowsForOne(menu, pick) {
  const valuesFor = (option) => (option.default && menu.min_values === 0 ? [] : [option.value]);
  return { rows: menu.options.map((option) => row(option, () => pick(valuesFor(option)))) };
}

function rowsForSeveral(menu, pick) {
  const rows = menu.options.map((option) => row(option, toggle));
  const ticked = () => rows.filter(isTicked).map((each) => each.value);
  const confirm = make("button", { className: "style1", onclick: () => pick(ticked()) }, "Select");
  function checkCount() {
    confirm.disabled = ticked().length < menu.min_values || ticked().length > menu.max_values;
  }
  function toggle({ currentTarget: pressed }) {
    pressed.ariaSelected = String(!isTicked(pressed));
    checkCount();
  }
  checkCount();
  return { rows, confirm };
}

function openSheet(menu, send) {
  const isSeveral = menu.max_values > 1;
  const pick = (values) => {
    closeSheet();
    send(values);
  };
  const { rows, confirm } = (isSeveral ? rowsForSeveral : rowsForOne)(menu, pick);
  const close = make("button", { ariaLabel: "Close", onclick: closeSheet }, "✕");
  const heading = make("header", {}, make("h2", { id: "sheet-title" }, menu.placeholder), close);
  const list = make("div", { role: "listbox", ariaLabel: menu.placeholder }, rows);
  list.ariaMultiSelectable = String(isSeveral);
  list.onkeydown = (event) => moveFocus(event, rows);
  const sheet = $("sheet");
  sheet.replaceChildren(make("div", {}, heading, list, confirm));
  sheet.onclick = ({ target }) => target === sheet && closeSheet(); // its content fills it, so this is the backdrop
  sheet.showModal();
  (rows.find(isTicked) ?? rows[0]).focus();
}

// `send` takes the values that were picked.
export function closedMenu(menu, send) {
  const chosen = menu.options.filter((option) => option.default).map((option) => option.label);
  const properties = {
    className: chosen.length ? "menu" : "menu empty",
    title: menu.placeholder,
    ariaHasPopup: "dialog",
    disabled: menu.disabled,
    onclick: () => openSheet(menu, send),
  };
  return make("button", properties, make("span", {}, chosen.join(", ") || menu.placeholder));
}
