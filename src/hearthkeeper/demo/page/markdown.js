// As much of Discord's markdown as the bot writes.

import { $, make } from "./elements.js";

const MARKDOWN = new RegExp(
  [
    /\\(?<escaped>.)/,
    /`(?<code>[^`]+)`/,
    /\*\*(?<bold>(?:\\.|[^\\])+?)\*\*/,
    /<(?<sign>@&?|#)(?<id>\d+)>/,
    /<t:(?<time>\d+):d>/,
    /\[(?<label>(?:\\.|[^\]\\])+)\]\(https:[^)]+\/(?<linked>\d+)\)/,
    /https:\/\/discord\.com\/channels\S+\/(?<bare>\d+)/,
    /<https:\/\/discord\.com\/channels\S+\/(?<post>\d+)>/,
    /<(?<enclosed>https?:\/\/[^\s>]+)>/,
    /(?<address>https?:\/\/[^\s<]*[^\s<.,;:)”])/,
  ].map((pattern) => pattern.source).join("|"),
  "g",
);

function element({ escaped, code, bold, sign, id, time, label, linked, bare, post, enclosed, address }, names) {
  if (escaped) return escaped;
  if (code) return make("code", {}, code);
  if (bold) return make("b", {}, markdown(bold, names));
  if (id) return make("span", { className: "mention" }, sign[0] + (names[id] ?? "someone"));
  if (time) return new Date(time * 1000).toLocaleDateString();
  const href = enclosed ?? address;
  if (href) return make("a", { href, target: "_blank", rel: "noreferrer" }, href);
  const onclick = () => $(linked ?? bare ?? post)?.scrollIntoView();
  if (post) return make("a", { href: location.hash, onclick }, "↗ the post");
  return make("a", { href: location.hash, onclick }, label ? markdown(label, names) : "↗ the card");
}

// `names` are those of the people and channels, by id.
export function markdown(text = "", names = {}) {
  const parts = [];
  let end = 0;
  for (const found of text.matchAll(MARKDOWN)) {
    parts.push(text.slice(end, found.index), element(found.groups, names));
    end = found.index + found[0].length;
  }
  return [...parts, text.slice(end)];
}

const MARKED_LINE = /^(#{1,3}|-#) (.*)\n?/m;

// With the marks that take a whole line: headings and small print.
export function blocks(text, names) {
  const found = text.match(MARKED_LINE);
  if (!found) return markdown(text, names);
  const [line, mark, words] = found;
  return [
    ...markdown(text.slice(0, found.index), names),
    make(mark === "-#" ? "small" : "h2", {}, markdown(words, names)),
    ...blocks(text.slice(found.index + line.length), names),
  ];
}
