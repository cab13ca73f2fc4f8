// Keeping in view whatever answers a press or a command.

import { $ } from "./elements.js";

const isPrivate = (item) => item?.classList.contains("private");

// It moves as little as it can, so that a panel which is redrawn stays under the thumb.
export function reveal(item) {
  const fits = item.offsetHeight <= $("scroller").clientHeight;
  const edge = item.querySelector(".frame") ? "end" : "start"; // a tall panel shows its buttons
  item.scrollIntoView({ block: fits ? "nearest" : edge });
}

// For the keyboard too: the button that had the focus may have gone with its message.
export function goTo(item) {
  reveal(item);
  item.focus({ preventScroll: true });
}

// A public card turns into its own result, but a private panel's Ask is answered by the card that it posts.
function answerTo(pressed, { added, edited }) {
  const redrawn = edited.find((item) => item.id === pressed);
  if (added.some(isPrivate) || isPrivate(redrawn)) return added[0] ?? redrawn;
  return redrawn ?? added[0];
}

// `pressed` is the id of the message that was pressed, if any was.
export function showAnswer(changes, pressed) {
  const answer = answerTo(pressed, changes);
  if (!answer) return;
  if (changes.added.length) reveal(changes.added.at(-1));
  if (pressed) goTo(answer);
  else reveal(answer);
}
