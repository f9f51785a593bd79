// Posts the builder's step whenever it changes, and says so when that fails.

import { byId, hear, on } from "./dom.js";
import { sending } from "./morph.js";

const TYPING_PAUSE_MS = 700;
const RETRY_MS = 3000;
let timer; // Set while a change waits to be saved.
let lastSaved;
let markTaken;

function stopWaiting() {
  clearTimeout(timer);
  timer = undefined;
}

function save() {
  stopWaiting();
  const content = byId("step") && JSON.stringify([...new FormData(byId("step"))]);
  // Leaving a text box reports once more what the pause in typing has already saved.
  if (content && content !== lastSaved) htmx.trigger("#step", "save");
  lastSaved = content;
}

function saveIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(save, delay);
}

/** The warning stays until the next reply is morphed over it. */
export function warnUnsaved(why) {
  const warning = byId("unsaved");
  warning.textContent = `Not saved. ${why}`;
  warning.hidden = false;
}

// A button's own fields go with the button, and a search box is no change at all.
const belongsToStep = (control) => control.name.startsWith("|");

on("change", "#step [name]", (control) => belongsToStep(control) && save());
on("input", "#step :is(textarea, input:not([type]), [type=number])", (control) => {
  if (!belongsToStep(control)) return;
  if (control.validity.valid) saveIn(TYPING_PAUSE_MS);
  else stopWaiting();
});

// A phone that is put away may never run the timer.
document.addEventListener("visibilitychange", () => timer && save());

// The browser asks before leaving, which gives the save time to land.
window.addEventListener("beforeunload", (event) => {
  if (!timer) return;
  event.preventDefault();
  save();
});

// A search box is not sent, so the reply must not empty it.
const sentPartOf = (form) => ({ elements: [...form.elements].filter((control) => control.name) });

hear("htmx:beforeSend", ({ elt, requestConfig }) => {
  if (requestConfig.triggeringEvent?.type !== "save") lastSaved = undefined;
  markTaken = elt.id === "step" ? sending(sentPartOf(elt)) : undefined;
});
hear("htmx:beforeSwap", ({ shouldSwap }) => shouldSwap && markTaken?.());

hear("htmx:responseError", ({ xhr, requestConfig }) => {
  if (requestConfig.elt.id !== "step") return;
  lastSaved = undefined;
  warnUnsaved(xhr.responseText);
});

for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  hear(failure, ({ requestConfig }) => {
    if (requestConfig.elt.id !== "step") return;
    lastSaved = undefined;
    warnUnsaved("Keep this page open: it will save when the server is back.");
    saveIn(RETRY_MS);
  });
}
