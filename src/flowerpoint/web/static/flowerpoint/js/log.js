// New lines of the log: keeps them in view, reads them out, and hands them to the stage.
// Other modules hear "table:news" with each new line's data and words.

import "./chat.js";
// First, as a time above a line makes the log longer.
import "./times.js";
import { all, announce, byId, hear, tell } from "./dom.js";
import { perform } from "./stage.js";

const RECENT_LINES = 12;
const SPOKEN_LINES = 8;
const OUTCOMES = ["damage", "heal", "block", "miss", "ko"];
const OUTCOME_LINES = 3;
const KEPT_LINES = 1500;
const NEAR_THE_END_PX = 60;
const log = byId("log");
let seenBefore = 0;
let following = true;
let news = [];
let question;

log.addEventListener(
  "scroll",
  () => (following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PX),
);
new ResizeObserver(follow).observe(log);

const wordsOf = (entry) => entry.querySelector(".words").textContent;

function follow() {
  if (following) log.scrollTop = log.scrollHeight;
}

/** Copy the last few lines to where they are seen while the log is not. */
function showRecent() {
  const surplus = following ? all(".event", log).slice(0, -KEPT_LINES) : [];
  for (const entry of surplus) entry.remove();
  const recent = all(".event:not(.undone)", log).slice(-RECENT_LINES);
  byId("recent").replaceChildren(...recent.map((entry) => entry.cloneNode(true)));
  follow();
}

const firstQuestion = () => document.querySelector("#play > .question")?.id;

/** On a phone a new question pushes the log out of sight, so what led up to it goes above it. */
function showOutcomes() {
  const lately = byId("lately");
  if (!lately || firstQuestion() === question) return;
  const outcomes = news.filter((entry) => OUTCOMES.includes(entry.dataset.kind));
  lately.textContent = firstQuestion() ? outcomes.slice(-OUTCOME_LINES).map(wordsOf).join(" ") : "";
}

hear("table:updating", (seen) => {
  question = firstQuestion();
  seenBefore = seen;
  news = [];
});

log.addEventListener("htmx:oobBeforeSwap", ({ detail: { fragment } }) => {
  const entries = all(".event", fragment);
  news = entries.filter((entry) => Number(entry.dataset.seq) > seenBefore);
  const known = entries.filter((entry) => !news.includes(entry));
  // A poll and the socket can both bring the same lines.
  if (!fragment.hasAttribute("data-reset")) known.forEach((entry) => entry.remove());
  else forgetEchoes();
});

/** Lines have been taken back, so their words must not linger where they were repeated. */
function forgetEchoes() {
  announce("");
  byId("lately")?.replaceChildren();
}

hear("table:updated", () => {
  showRecent();
  showOutcomes();
  if (!news.length) return;
  const events = news.map((entry) => ({ ...entry.dataset, words: wordsOf(entry) }));
  const spoken = events.slice(-SPOKEN_LINES).map(({ words }) => words);
  announce(spoken.join(" "));
  tell("table:news", events);
  if (!document.hidden) perform(events);
});

showRecent();
