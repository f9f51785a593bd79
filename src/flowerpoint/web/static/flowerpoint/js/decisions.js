// The open questions: their targets on the stage, their sums, and the keyboard's place in them.

import { all, byId, hear, on, tell, toast } from "./dom.js";
import { refetch } from "./morph.js";
import { figureOf } from "./stage.js";

const play = byId("play");
const questions = () => all(".question", play).filter((form) => !form.closest("details:not([open])"));
let targets = new Map();

function lightTargets() {
  const aiming = questions().filter((form) => form.querySelector("[data-lights]"));
  const form = aiming.find((each) => each.contains(document.activeElement)) ?? aiming[0];
  const buttons = form ? all("[data-lights]", form).filter((button) => !button.closest("details:not([open])")) : [];
  targets = new Map(buttons.reverse().map((button) => [figureOf(button.dataset.lights), button]));
  for (const figure of all(".figure")) figure.toggleAttribute("data-js-lit", targets.has(figure));
}

on("click", ".actor", (actor) => {
  const figure = actor.closest(".figure");
  if (targets.has(figure)) targets.get(figure).click();
  else tell("table:sheet", figure.dataset.fighter);
});
play.addEventListener("toggle", lightTargets, { capture: true });
play.addEventListener("focusin", lightTargets);

on("input", "[data-points]", (allocation) => {
  let left = Number(allocation.dataset.points);
  for (const bin of all(".bin", allocation)) {
    const amount = Number(bin.querySelector("input").value);
    bin.querySelector("output").value = JSON.parse(bin.dataset.outcomes)[amount] ?? "";
    left -= amount;
  }
  allocation.querySelector("[data-left]").value = left;
  allocation.querySelector(".primary").disabled = left < 0;
});

on("click", "[data-face]", ({ form, dataset }) => {
  form.elements.faces.value = `${form.elements.faces.value} ${dataset.face}`.trim();
});

on("click", "[data-needs-dice]", ({ form }, event) => {
  if (form.elements.faces.value.trim() || form.elements.result?.value.trim()) return;
  event.preventDefault();
  toast("Type or tap the dice first.");
});

let beforeUpdate;
let byKeyboard = false;
addEventListener("keydown", () => (byKeyboard = true), { capture: true });
addEventListener("pointerdown", () => (byKeyboard = false), { capture: true });

hear("table:updating", () => (beforeUpdate = { first: questions()[0], focused: document.activeElement }));
hear("table:updated", () => {
  settle(beforeUpdate);
  all("details[open] > [data-source]", play).forEach(standIn);
});

/** The GM's form for a player's question is fetched only while it is unfolded. */
async function standIn(holder) {
  const earlier = { first: questions()[0], focused: document.activeElement };
  await refetch(holder);
  settle(earlier);
}

play.addEventListener("toggle", ({ target }) => {
  const holder = target.querySelector(":scope > [data-source]");
  if (holder && target.open) standIn(holder);
  else holder?.firstElementChild.replaceChildren();
}, { capture: true });

/** Catch up with questions that have changed since `first` led them and `focused` had the focus. */
function settle(before) {
  lightTargets();
  for (const allocation of all("[data-points]", play)) allocation.dispatchEvent(new Event("input", { bubbles: true }));
  const [first] = questions();
  if (first === before.first) return;
  if (!before.first?.isConnected) byId("apron").scrollTop = 0;
  // Focus moves only if it has nowhere to be: its button is gone, or it was waiting here.
  const isAdrift = !before.focused.isConnected || before.focused === play;
  if (byKeyboard && isAdrift) (first ? placeIn(first, before.focused) : play).focus();
}

function placeIn(form, focused) {
  const sameDie = all(".tray [name]", form).find((die) => die.value === focused.value);
  const shown = (selector) => all(selector, form).find((control) => control.checkVisibility());
  return sameDie ?? shown("[name=faces], [data-default]") ?? shown(".option") ?? play;
}

lightTargets();
