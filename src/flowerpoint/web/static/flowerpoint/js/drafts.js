// Characters built without a table, kept in this browser.

import { all, keyFor } from "./dom.js";
import { redraw } from "./looks.js";

const PREFIX = keyFor("character:");

export const readDraft = (id) => JSON.parse(localStorage.getItem(PREFIX + id));
export const deleteDraft = (id) => localStorage.removeItem(PREFIX + id);

/** Names a draft to its sheet that plays. "Another surprise" puts a new hero under the same id. */
export const placeOf = (id, name) => `draft/${id}/${name}`;

let askedToKeep;

export function writeDraft(id, draft) {
  localStorage.setItem(PREFIX + id, JSON.stringify({ ...draft, saved: Date.now() }));
  // Or the browser may clear it for space or disuse. Over plain HTTP it cannot be asked.
  askedToKeep ??= navigator.storage?.persist();
}

function newestFirst() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const ids = keys.map((key) => key.slice(PREFIX.length));
  return ids.map((id) => ({ id, ...readDraft(id) })).sort((a, b) => b.saved - a.saved);
}

function ticketFor(draft, template) {
  const ticket = template.content.firstElementChild.cloneNode(true);
  const { picture } = JSON.parse(draft.form.draft);
  if (picture) {
    const own = Object.assign(new Image(), { src: picture, className: "cutout own", alt: "" });
    ticket.querySelector(".cutout").replaceWith(own);
  } else {
    redraw(ticket, draft.look);
  }
  ticket.querySelector("a")?.setAttribute("href", draft.address);
  ticket.querySelector("b").textContent = draft.name || "New hero";
  ticket.querySelector("small").textContent = draft.caption;
  return ticket;
}

/**
 * The drafts to offer in a list, of its game if it names one. A hero whose sheet is in the list has
 * moved on from its draft, which is left out unless it was changed after the sheet was made.
 */
export function draftsFor(list) {
  const { game } = list.dataset;
  const sheets = all("[data-place]", list).map(({ dataset }) => dataset);
  const isInPlay = ({ id, name, digest }) =>
    sheets.some((each) => each.place === placeOf(id, name) && (!digest || each.digest === digest));
  return newestFirst().filter((each) => (!game || each.game === game) && !isInPlay(each));
}

/** List the drafts in a section. A ticket's buttons call `press`. */
export function listDrafts(section, press) {
  for (const draft of draftsFor(section)) {
    const ticket = ticketFor(draft, section.querySelector("template"));
    for (const button of all("button", ticket)) {
      button.addEventListener("click", () => press(draft, ticket, button));
    }
    section.querySelector("ul").append(ticket);
    section.hidden = false;
  }
}
