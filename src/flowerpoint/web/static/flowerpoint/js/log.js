// New lines of the log: keeps them in view, reads them out, and hands them to the stage.

import { all, announce, byId, hear, tell } from "./dom.js";
import { perform } from "./stage.js";

const RECENT = 8;
const KEPT = 1500;
const log = byId("log");
let seenBefore = 0;
let following = true;
let news = [];

log.addEventListener("scroll", () => (following = log.scrollHeight - log.scrollTop - log.clientHeight < 60));
new ResizeObserver(follow).observe(log);

function follow() {
  if (following) log.scrollTop = log.scrollHeight;
}

function showRecent() {
  if (following) all(".event", log).slice(0, -KEPT).forEach((entry) => entry.remove());
  byId("recent").replaceChildren(...all(".event:not(.undone)", log).slice(-RECENT).map((entry) => entry.cloneNode(true)));
  follow();
}

hear("table:updating", (seen) => {
  seenBefore = seen;
  news = [];
});

log.addEventListener("htmx:oobBeforeSwap", ({ detail: { fragment } }) => {
  const { true: fresh = [], false: known = [] } = Object.groupBy(all(".event", fragment), (entry) => entry.dataset.seq > seenBefore);
  news = fresh;
  // A poll and the socket can both bring the same lines.
  if (!fragment.hasAttribute("data-reset")) known.forEach((entry) => entry.remove());
});

hear("table:updated", () => {
  showRecent();
  if (!news.length) return;
  const events = news.map((entry) => ({ ...event.dataset, words: entry.querySelector(".words").textContent }));
  announce(events.slice(-RECENT).map(({ words }) => words).join(" "));
  tell("table:news", events);
  if (!document.hidden) perform(events);
});

showRecent();
