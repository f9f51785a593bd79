// New lines of the log: keeps them in view, reads them out, and hands them to the stage.
// Other modules hear "table:news" with each new line's data and words.

import { all, announce, byId, hear, tell } from "./dom.js";
import { perform } from "./stage.js";

const RECENT_LINES = 12;
const SPOKEN_LINES = 8;
const KEPT_LINES = 1500;
const NEAR_THE_END_PX = 60;
const log = byId("log");
let seenBefore = 0;
let following = true;
let news = [];

log.addEventListener(
  "scroll",
  () => (following = log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_THE_END_PX),
);
new ResizeObserver(follow).observe(log);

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

hear("table:updating", (seen) => {
  seenBefore = seen;
  news = [];
});

log.addEventListener("htmx:oobBeforeSwap", ({ detail: { fragment } }) => {
  const entries = all(".event", fragment);
  news = entries.filter((entry) => Number(entry.dataset.seq) > seenBefore);
  const known = entries.filter((entry) => !news.includes(entry));
  // A poll and the socket can both bring the same lines.
  if (!fragment.hasAttribute("data-reset")) known.forEach((entry) => entry.remove());
});

hear("table:updated", () => {
  showRecent();
  if (!news.length) return;
  const events = news.map((entry) => ({
    ...entry.dataset,
    words: entry.querySelector(".words").textContent,
  }));
  const spoken = events.slice(-SPOKEN_LINES).map(({ words }) => words);
  announce(spoken.join(" "));
  tell("table:news", events);
  if (!document.hidden) perform(events);
});

showRecent();
