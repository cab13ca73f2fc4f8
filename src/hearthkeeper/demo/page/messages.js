// Drawing a channel's messages. `act` sends a press or a pick to the bot.

import { $, make } from "./elements.js";
import { markdown } from "./markdown.js";

function button(message, item, act) {
  const onclick = () => act({ press: item.custom_id, message: message.id });
  return make("button", { className: `style${item.style}`, disabled: item.disabled, onclick }, item.label);
}

function menu(message, item, act) {
  const pick = (values) => values.length && act({ pick: item.custom_id, message: message.id, values });
  if (item.max_values > 1) {
    const boxes = item.options.map((option) => make("input", { type: "checkbox", value: option.value }));
    const labels = boxes.map((box, n) => make("label", {}, box, item.options[n].label));
    const onclick = () => pick(boxes.filter((box) => box.checked).map((box) => box.value));
    return make("details", {}, make("summary", {}, item.placeholder), labels, make("button", { onclick }, "Done"));
  }
  const onchange = ({ target }) => {
    pick([target.value]);
    target.value = ""; // so that a pick which was refused can be made again, by someone else
  };
  const prompt = make("option", { value: "", disabled: true, selected: true }, item.placeholder);
  const options = item.options.map((option) => new Option(option.label, option.value));
  return make("select", { ariaLabel: item.placeholder, onchange }, prompt, options);
}

function card(embed, pictures, names) {
  const title = embed.title && make("h2", {}, markdown(embed.title, names));
  const images = pictures.map((src) => make("img", { src, alt: "A chart of the figures above", width: 760 }));
  const footer = embed.footer && make("small", {}, embed.footer.text);
  const box = make("div", { className: "embed" }, title, markdown(embed.description, names), images, footer);
  box.style.borderColor = `#${embed.color.toString(16).padStart(6, "0")}`;
  return box;
}

function drawn(message, names, seat, act) {
  const address = (name) => `${seat}/${message.id}/${encodeURIComponent(name)}`;
  const isPicture = (name) => name.endsWith(".png");
  const cause = [message.cause, message.private && "Only you can see this"].filter(Boolean).join(" · ");
  const control = (item) => (item.options ? menu : button)(message, item, act);
  const link = (name) => make("a", { href: address(name), download: name }, `\n📄 ${name}`);
  return make(
    "li",
    { id: message.id, className: message.private ? "private" : "" },
    cause && make("div", { className: "cause" }, cause),
    markdown(message.content, names),
    message.embeds.map((embed) => card(embed, message.files.filter(isPicture).map(address), names)),
    message.files.filter((name) => !isPicture(name)).map(link),
    message.rows.map((row) => make("div", { className: "row" }, row.components.map(control))),
  );
}

// Redraws only what changed, so that an open menu stays open. Returns what is new, and what was edited.
export function draw({ messages, names }, seat, act) {
  const added = [];
  const edited = [];
  const ids = new Set(messages.map((message) => message.id));
  for (const item of [...$("messages").children]) if (!ids.has(item.id)) item.remove();
  for (const message of messages) {
    const old = $(message.id);
    const state = JSON.stringify(message);
    if (old?.state === state) continue;
    const item = Object.assign(drawn(message, names, seat, act), { state });
    if (old) {
      old.replaceWith(item);
      edited.push(item);
    } else {
      $("messages").append(item);
      added.push(item);
    }
  }
  return { added, edited };
}
