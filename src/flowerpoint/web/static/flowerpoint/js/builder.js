// The builder saves every change: at a table on the server, and otherwise in this browser.

import { byId, hear, on, randomId } from "./dom.js";
import { readDraft, writeDraft } from "./drafts.js";
import { sending } from "./morph.js";

const TYPING_MS = 700;
const builder = byId("builder");
const address = new URL(location);
let timer;
let lastSaved;

function save() {
  clearTimeout(timer);
  const content = byId("step") && JSON.stringify([...new FormData(byId("step"))]);
  // Leaving a text box reports once more what the pause in typing has already saved.
  if (content && content !== lastSaved) htmx.trigger("#step", "save");
  lastSaved = content;
}

// A button's own fields go with the button, and a search box is no change at all.
const isSaved = (control) => control.name.startsWith("|");
on("change", "#step [name]", (control) => isSaved(control) && save());
on("input", "#step :is(textarea, input:not([type]), [type=number])", (control) => {
  clearTimeout(timer);
  if (isSaved(control) && control.validity.valid) timer = setTimeout(save, TYPING_MS);
});

let taken;
let startsAnew = false;
hear("htmx:beforeSend", ({ elt, requestConfig }) => {
  if (requestConfig.triggeringEvent?.type !== "save") lastSaved = undefined;
  taken = elt.id === "step" ? sending(elt) : undefined;
  // These bring a different character, which must not overwrite the one that was here.
  startsAnew = ["surprise", "open", "upgrade"].includes(requestConfig.parameters.do);
});

hear("htmx:beforeSwap", ({ shouldSwap }) => shouldSwap && taken?.());

function warn({ xhr, requestConfig }) {
  if (requestConfig.elt.id !== "step") return;
  lastSaved = undefined;
  Object.assign(byId("unsaved"), { hidden: false, textContent: `Not saved. ${xhr.responseText}` });
}
hear("htmx:responseError", warn);
hear("htmx:sendError", warn);

builder.addEventListener("morphed", () => {
  if (address.searchParams.get("step") !== builder.dataset.stepId) {
    address.searchParams.set("step", builder.dataset.stepId);
    byId("step-title").focus({ preventScroll: true });
    if (builder.getBoundingClientRect().top < 0) document.querySelector(".steps").scrollIntoView();
  }
  if (byId("draft") && !builder.hasAttribute("data-untouched")) keepDraft();
  history.replaceState(null, "", address);
});

function keepDraft() {
  if (startsAnew || !address.searchParams.has("draft")) address.searchParams.set("draft", randomId());
  const { name, caption } = builder.dataset;
  writeDraft(address.searchParams.get("draft"), { name, caption, address: address.pathname + address.search, file: byId("draft").value });
}

address.searchParams.set("step", builder.dataset.stepId);
const kept = byId("draft") && readDraft(address.searchParams.get("draft"));
if (kept) {
  const values = { draft: kept.file, goto: new URL(location).searchParams.get("step") ?? "" };
  htmx.ajax("post", location.href, { source: builder, target: builder, swap: "morph", values });
}
