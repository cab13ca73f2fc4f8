export const $ = (id) => document.getElementById(id);

export const cssColor = (number) => `#${(number ?? 0).toString(16).padStart(6, "0")}`;

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter(Boolean));
  return element;
}
