// Drawing a channel's messages. `act` sends a press or a pick to the bot.

import { components } from "./components.js";
import { $, cssColor, make } from "./elements.js";
import { markdown } from "./markdown.js";

function card(embed, pictures, names) {
  const title = embed.title && make("h2", {}, markdown(embed.title, names));
  const images = pictures.map((src) => make("img", { src, alt: "A chart of the figures above", width: 760 }));
  const footer = embed.footer && make("small", {}, embed.footer.text);
  const box = make("div", { className: "embed" }, title, markdown(embed.description, names), images, footer);
  box.style.borderColor = cssColor(embed.color);
  return box;
}

function privateNote(message, act) {
  const dismiss = make("button", { className: "link", onclick: () => act({ dismiss: message.id }) }, "Dismiss message");
  return make("div", { className: "cause note" }, "Only you can see this · ", dismiss);
}

// Discord has these under Apps, in the menu of a message.
function apps(message, send) {
  const buttons = message.apps.map((app) => make("button", { className: "link", onclick: () => send({ app }) }, app));
  return buttons.length > 0 && make("div", { className: "cause" }, "Apps › ", buttons);
}

function drawn(message, names, { seat, people, act }) {
  const address = (name) => `${seat}/${message.id}/${encodeURIComponent(name)}`;
  const isPicture = (name) => name.endsWith(".png");
  const send = (body) => act({ ...body, message: message.id }, message.id);
  const link = (name) => make("a", { href: address(name), download: name }, `\n📄 ${name}`);
  return make(
    "li",
    { id: message.id, className: message.private ? "private" : "", tabIndex: -1 },
    message.cause && make("div", { className: "cause" }, message.cause),
    message.author && make("b", {}, `${message.author}\n`),
    markdown(message.content, names),
    apps(message, send),
    message.embeds.map((embed) => card(embed, message.files.filter(isPicture).map(address), names)),
    message.files.filter((name) => !isPicture(name)).map(link),
    components(message.components, { send, names, people }),
    message.private && privateNote(message, act),
  );
}

// Redraws only what changed, so that the focus stays where it is. Returns what is new, and what was edited.
export function draw({ messages, names }, visit) {
  const added = [];
  const edited = [];
  const ids = new Set(messages.map((message) => message.id));
  for (const item of [...$("messages").children]) if (!ids.has(item.id)) item.remove();
  const last = messages.findLastIndex((message) => $(message.id));
  for (const [place, message] of messages.entries()) {
    const old = $(message.id);
    const state = JSON.stringify(message);
    if (old?.state === state) continue;
    const item = Object.assign(drawn(message, names, visit), { state });
    if (old) {
      old.replaceWith(item);
      edited.push(item);
    } else if (place < last) {
      $("messages").children[place].before(item); // an old one, for which a dismissal has made room
    } else {
      $("messages").append(item);
      added.push(item);
    }
  }
  return { added, edited };
}
