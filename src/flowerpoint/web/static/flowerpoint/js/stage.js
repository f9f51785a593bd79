// Acts out events on the stage: a lunge, a flinch, a number, a word.

import { all, byId, hear } from "./dom.js";

const BEAT_MS = 320;
const MOST_BEATS = 8;
const POP_MS = 1300;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const figureOf = (fighter) => fighter && byId("stage").querySelector(`[data-fighter="${CSS.escape(fighter)}"]`);

function move(fighter, steps) {
  if (stillness.matches) return;
  const figure = figureOf(fighter);
  const forward = figure?.classList?.contains("enemies") ? -1 : 1;
  const frames = ["none", ...steps(forward), "none"].map((transform) => ({ transform }));
  figure?.querySelector?.(".puppet").animate(frames, { duration: 380, easing: "ease-out" });
}

function pop(fighter, text, kind = "") {
  const anchor = figureOf(fighter)?.querySelector?.(".puppet") ?? byId("stage");
  const box = anchor.getBoundingClientRect();
  if (!box.width) return;
  const earlier = all(".pop");
  const word = Object.assign(document.createElement("span"), { className: `pop ${kind}`, textContent: text, ariaHidden: "true" });
  byId("house").append(word);
  const margin = word.offsetWidth / 2 + 8;
  const left = Math.min(Math.max(box.left + box.width / 2, margin), innerWidth - margin);
  const line = word.offsetHeight * 0.7;
  let top = box.top + box.height * (kind ? 0.7 : 0.15);
  // Words that come close together stack up, so that each can be read.
  const covers = (other) => Math.abs(other.offsetTop - top) < line && Math.abs(other.offsetLeft - left) < (other.offsetWidth + word.offsetWidth) / 2;
  while (earlier.some(covers)) top -= line / 2;
  Object.assign(word.style, { left: `${left}px`, top: `${top}px` });
  setTimeout(() => word.remove(), POP_MS);
}

const hop = () => ["translateY(-30%)"];
const GESTURES = {
  action: ({ actor }) => move(actor, (forward) => [`translate(${35 * forward}%, -15%) rotate(${8 * forward}deg)`]),
  damage({ target, amount }) {
    move(target, () => ["rotate(-12deg)", "rotate(10deg)", "rotate(-5deg)"]);
    if (amount) pop(target, `−${amount}`, "damage");
  },
  heal: ({ target, amount }) => amount && pop(target, `+${amount}`, "heal"),
  block: ({ target, actor }) => move(target ?? actor, () => ["scale(1.1, .85)"]),
  miss: ({ target }) => move(target, (forward) => [`translateX(${-30 * forward}%)`]),
  status: ({ target }) => move(target, () => ["scaleX(-1)"]),
  revive: ({ target }) => move(target, hop),
  level: ({ actor, target }) => move(target ?? actor, hop),
};

/** Hang a thought bubble over everybody whom the table is waiting for. */
function markAwaited() {
  const awaited = JSON.parse(byId("status").dataset.awaited);
  for (const figure of all(".figure")) figure.toggleAttribute("data-js-awaited", awaited.includes(figure.dataset.fighter));
}

hear("table:updated", markAwaited);
markAwaited();

/** Play the latest of `events`, which are the data of log entries, one beat apart. */
export function perform(events) {
  const beats = events.filter(({ kind, shout }) => shout || Object.hasOwn(GESTURES, kind)).slice(-MOST_BEATS);
  beats.forEach((event, beat) => setTimeout(() => {
    GESTURES[event.kind]?.(event);
    if (event.shout) pop(event.kind === "roll" ? event.actor : event.target ?? event.actor, event.shout);
  }, beat * BEAT_MS));
}
