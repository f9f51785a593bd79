// Characters built without a table, kept in this browser.

import { all } from "./dom.js";

const PREFIX = "character:";

export const readDraft = (id) => JSON.parse(localStorage.getItem(PREFIX + id));
export const writeDraft = (id, draft) => localStorage.setItem(PREFIX + id, JSON.stringify({ ...draft, saved: Date.now() }));
export const deleteDraft = (id) => localStorage.removeItem(PREFIX + id);

/** Fill a section's list from its template, newest first. `press` is what each ticket's button does. */
export function listDrafts(section, press) {
  const ids = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
  const drafts = ids.map((id) => ({ id, ...readDraft(id) })).sort((a, b) => b.saved - a.saved);
  for (const draft of drafts.filter(({ game }) => game === (section.dataset.game ?? game))) {
    const ticket = section.querySelector("template").content.firstElementChild.cloneNode(true);
    for (const shape of all("use", ticket)) shape.setAttribute("href", shape.getAttribute("href").replace(/#.*/, `#${draft.look}`));
    ticket.querySelector("a")?.setAttribute("href", draft.address);
    ticket.querySelector("b").textContent = draft.name || "New hero";
    ticket.querySelector("small").textContent = draft.caption;
    ticket.querySelector("button").addEventListener("click", () => press(draft, ticket));
    section.querySelector("ul").append(ticket);
    section.hidden = false;
  }
}
