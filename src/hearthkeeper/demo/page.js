// The address holds the table and the person, as in #wod/alice, so each tab has a seat of its own.

const $ = (id) => document.getElementById(id);
const { tables, people } = await (await fetch("tables")).json();
let seat = "";
let names = {};
let newest = 0; // of the requests sent, so that a slow answer never replaces a later one

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}

const MARKDOWN = /\\(.)|`([^`]+)`|\*\*((?:\\.|[^\\])+?)\*\*|<(@&?|#)(\d+)>|<t:(\d+):d>|\[((?:\\.|[^\]\\])+)\]\(https:[^)]+\/(\d+)\)|https:\/\/discord\.com\S+\/(\d+)/g;

function markdown(text = "") {
  const parts = [];
  let end = 0;
  for (const found of text.matchAll(MARKDOWN)) {
    const [whole, escaped, code, bold, sign, id, time, label, linked, bare] = found;
    parts.push(text.slice(end, found.index));
    end = found.index + whole.length;
    if (escaped) parts.push(escaped);
    else if (code) parts.push(make("code", {}, code));
    else if (bold) parts.push(make("b", {}, markdown(bold)));
    else if (id) parts.push(make("span", { className: "mention" }, sign[0] + (names[id] ?? "someone")));
    else if (time) parts.push(new Date(time * 1000).toLocaleDateString());
    else parts.push(make("a", { href: location.hash, onclick: () => bringIntoView($(linked ?? bare)) }, label ? markdown(label) : "↗ the card"));
  }
  return [...parts, text.slice(end)];
}

function control(message, item) {
  const pick = (values) => values.length && act({ pick: item.custom_id, message: message.id, values });
  if (!item.options) {
    const onclick = () => act({ press: item.custom_id, message: message.id });
    return make("button", { className: `style${item.style}`, disabled: item.disabled, onclick }, item.label);
  }
  if (item.max_values > 1) {
    const boxes = item.options.map((option) => make("input", { type: "checkbox", value: option.value }));
    const done = make("button", { onclick: () => pick(boxes.filter((box) => box.checked).map((box) => box.value)) }, "Done");
    return make("details", {}, make("summary", {}, item.placeholder), boxes.map((box, n) => make("label", {}, box, item.options[n].label)), done);
  }
  const options = item.options.map((option) => new Option(option.label, option.value));
  return make("select", { ariaLabel: item.placeholder, onchange: (event) => pick([event.target.value]) }, new Option(item.placeholder, ""), options);
}

function drawn(message) {
  const address = (name) => `${seat}/${message.id}/${encodeURIComponent(name)}`;
  const pictures = message.files.filter((name) => name.endsWith(".png"));
  const embeds = message.embeds.map((embed) => {
    const images = pictures.map((name) => make("img", { src: address(name), alt: "A chart of the figures above", width: 760 }));
    const title = embed.title && make("h2", {}, markdown(embed.title));
    const box = make("div", { className: "embed" }, title, markdown(embed.description), images, embed.footer && make("small", {}, embed.footer.text));
    box.style.borderColor = `#${embed.color.toString(16).padStart(6, "0")}`;
    return box;
  });
  const links = message.files.filter((name) => !pictures.includes(name)).map((name) => make("a", { href: address(name), download: name }, `\n📄 ${name}`));
  const rows = message.rows.map((row) => make("div", { className: "row" }, row.components.map((item) => control(message, item))));
  const cause = [message.cause, message.private && "Only you can see this"].filter(Boolean).join(" · ");
  const heading = cause && make("div", { className: "cause" }, cause);
  return make("li", { id: message.id, className: message.private ? "private" : "" }, heading, markdown(message.content), embeds, links, rows);
}

function bringIntoView(item) {
  if (item) $("scroller").scrollTop = item.offsetTop - $("try").offsetHeight;
}

// Redraws only what changed, so that an open menu stays open. Returns what is new, and what was edited.
function draw(messages) {
  const [added, edited, ids] = [[], [], new Set(messages.map((message) => message.id))];
  for (const item of [...$("messages").children]) if (!ids.has(item.id)) item.remove();
  for (const message of messages) {
    const [old, state] = [$(message.id), JSON.stringify(message)];
    if (old?.state === state) continue;
    const item = Object.assign(drawn(message), { state });
    (old ? edited : added).push(item);
    old ? old.replaceWith(item) : $("messages").append(item);
  }
  return { added, edited };
}

async function ask(body) {
  return (await fetch(seat, { method: "POST", body: JSON.stringify(body) })).json();
}

async function act(body = {}, quietly = false) {
  const [number, wasEmpty] = [++newest, !$("messages").children.length];
  if (!quietly) document.body.ariaBusy = "true";
  const answer = await ask(body).catch(() => ({ fault: "The demo has stopped. Start it again, and open its new address." }));
  if (number !== newest) return answer;
  names = answer.names ?? names;
  const { added, edited } = answer.messages ? draw(answer.messages) : { added: [], edited: [] };
  if (!quietly) $("fault").textContent = answer.fault ?? "";
  if (wasEmpty) bringIntoView($("paste").hidden ? added.at(-1) : $("paste"));
  else bringIntoView(edited.find((item) => item.id === body.message && !added.some((other) => other.className)) ?? added[0]);
  if (answer.form) openForm(answer.form);
  document.body.ariaBusy = "false";
  return answer;
}

function openForm(form) {
  const boxes = form.components.map(({ component: box }) =>
    make(box.style === 2 ? "textarea" : "input", { name: box.custom_id, value: box.value ?? "", placeholder: box.placeholder ?? "", rows: 5, required: box.required, maxLength: box.max_length }));
  const onsubmit = () => void act({ form: form.key, values: Object.fromEntries(boxes.map((box) => [box.name, box.value])) });
  const buttons = [make("button", { className: "style1" }, "Submit"), make("button", { type: "button", onclick: () => $("form").close() }, "Close")];
  const labels = boxes.map((box, n) => make("label", {}, form.components[n].label, box));
  $("form").replaceChildren(make("form", { method: "dialog", onsubmit }, make("h2", {}, form.title), labels, buttons));
  $("form").showModal();
}

function type(line) {
  $("line").value = line;
  $("line").focus();
  suggest();
}

async function suggest() {
  const line = $("line").value;
  const found = line.startsWith("/") ? await ask({ suggest: line }) : [];
  if (line !== $("line").value) return;
  $("suggestions").replaceChildren(...found.map((one) => make("button", { onclick: () => type(one.line) }, one.label, make("small", {}, one.note))));
}

function encoded(file) {
  return new Promise((resolve) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve({ name: file.name, data: reader.result.split(",")[1] ?? "" }) });
    reader.readAsDataURL(file);
  });
}

$("composer").onsubmit = async (event) => {
  event.preventDefault();
  const [line, file] = [$("line").value, $("file").files[0]];
  document.body.ariaBusy = "true";
  $("line").value = "";
  $("suggestions").replaceChildren();
  const answer = await act({ send: line, file: file && (await encoded(file)) });
  if (answer.fault) return void ($("line").value = line);
  $("file").value = "";
  $("attached").textContent = "📎";
};
$("paste").onsubmit = async (event) => {
  event.preventDefault();
  document.body.ariaBusy = "true";
  act({ send: "/rules import", file: await encoded(new File([$("rules").value], "rules.toml")) });
};
$("file").onchange = () => {
  $("attached").textContent = `📎 ${$("file").files[0]?.name ?? ""}`;
  if (!$("line").value) $("line").value = $("file").files[0]?.name.endsWith(".toml") ? "/rules import " : "/character import ";
};
$("line").oninput = suggest;
$("line").onkeydown = (event) => {
  if (event.key !== "Tab" || event.shiftKey || !$("suggestions").firstChild) return;
  event.preventDefault();
  $("suggestions").firstChild.click();
};
$("person").onchange = () => (location.hash = `${seat.split("/")[0]}/${$("person").value}`);

function sitDown() {
  const [key, person = "gm"] = location.hash.slice(1).split("/");
  const table = Object.hasOwn(tables, key) && Object.hasOwn(people, person) ? tables[key] : null;
  [$("front").hidden, $("table").hidden, seat] = [Boolean(table), !table, table ? `${key}/${person}` : ""];
  document.title = table ? `${table.title} · Hearthkeeper demo` : "Hearthkeeper demo";
  if (!table) return;
  $("title").textContent = table.title;
  $("person").value = person;
  $("try").replaceChildren(...table.try.split("`").map((part, n) => (n % 2 ? make("button", { onclick: () => type(part) }, part) : part)));
  $("paste").hidden = !table.rules;
  $("rules").value ||= table.rules ?? "";
  $("messages").replaceChildren();
  $("suggestions").replaceChildren();
  act();
}

$("person").append(...Object.entries(people).map(([key, name]) => new Option(name, key)));
$("tables").append(...Object.entries(tables).map(([key, table]) => make("a", { href: `#${key}` }, make("b", {}, table.title), make("small", {}, table.try.replaceAll("`", "")))));
addEventListener("hashchange", sitDown);
setInterval(() => seat && !document.hidden && document.body.ariaBusy !== "true" && act({}, true), 3000); // for what other tabs do
sitDown();
