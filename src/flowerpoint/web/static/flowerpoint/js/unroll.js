// On a phone, a very long list in the builder shows its start and a button for the rest.

import { all, byId } from "./dom.js";

const LONGEST_SHOWN_WHOLE = 20;
/** Each list's button. A morph takes it out, and the same one goes back, so no tap is lost. */
const buttons = new WeakMap();

function buttonFor(list) {
  const button = document.createElement("button");
  Object.assign(button, { type: "button", className: "button small unroll" });
  button.addEventListener("click", () => {
    const firstUnseen = all("[data-item] input", list).find((input) => !input.offsetParent);
    list.toggleAttribute("data-js-unrolled", true);
    button.remove();
    // The keyboard carries on from there. A number box would raise a phone's own keyboard.
    if (firstUnseen?.type !== "number") firstUnseen?.focus({ preventScroll: true });
  });
  buttons.set(list, button);
  return button;
}

function rollUp() {
  for (const list of all("#step .choices.long:not([data-js-unrolled])")) {
    const count = all("[data-item]", list).length;
    if (count <= LONGEST_SHOWN_WHOLE) continue;
    const button = buttons.get(list) ?? buttonFor(list);
    button.textContent = `Show all ${count}`;
    list.after(button);
  }
}

byId("builder").addEventListener("morphed", rollUp);
rollUp();
