// The builder saves every change: at a table on the server, and otherwise in this browser.

import { byId, hear, on, randomId } from "./dom.js";
import { listDrafts, readDraft, writeDraft } from "./drafts.js";
import { sending } from "./morph.js";

const TYPING_MS = 700;
const builder = byId("builder");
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

const post = (values) => htmx.ajax("post", location.href, { source: builder, target: builder, swap: "morph", values });
const carried = () => (byId("keep") ? { draft: byId("keep").draft.value, packs: byId("keep").packs.value } : {});
const asked = (name) => new URL(location).searchParams.get(name);

// The draft that the page shows. Until a kept one has come back, no change may overwrite it.
let draftId;
let taken;

hear("htmx:beforeSend", ({ elt, requestConfig }) => {
  if (requestConfig.triggeringEvent?.type !== "save") lastSaved = undefined;
  taken = elt.id === "step" ? sending(elt) : undefined;
});

hear("htmx:beforeSwap", ({ shouldSwap, requestConfig: { parameters } }) => {
  if (!shouldSwap) return;
  taken?.();
  if (parameters.do === "restore") draftId = asked("draft");
  // These bring a different character, which must not overwrite the one that was here.
  if (["surprise", "open", "upgrade"].includes(parameters.do)) draftId = undefined;
});

// The same file can then be chosen again, once it is mended.
hear("htmx:afterRequest", ({ elt }) => elt.matches("form:has([type=file])") && elt.reset());

function warn({ xhr, requestConfig }) {
  if (requestConfig.elt.id !== "step") return;
  lastSaved = undefined;
  Object.assign(byId("unsaved"), { hidden: false, textContent: `Not saved. ${xhr.responseText}` });
}
hear("htmx:responseError", warn);
hear("htmx:sendError", warn);

let shownStep = builder.dataset.stepId;

function addressOf(step) {
  const address = new URL(location);
  address.searchParams.set("step", step);
  return address;
}

function showStep() {
  shownStep = builder.dataset.stepId;
  byId("step-title").focus({ preventScroll: true });
  if (builder.getBoundingClientRect().top < 0) builder.scrollIntoView();
}

function keepDraft(address) {
  address.searchParams.set("draft", (draftId ??= randomId()));
  const { name, game, look, caption } = builder.dataset;
  writeDraft(draftId, { name, game, look, caption, address: address.pathname + address.search, form: carried() });
}

// Each step is a page in the browser's history, so that a phone's Back goes back one step.
builder.addEventListener("morphed", () => {
  const address = addressOf(builder.dataset.stepId);
  const turned = asked("step") !== builder.dataset.stepId;
  if (shownStep !== builder.dataset.stepId) showStep();
  if (byId("keep") && (draftId || !builder.hasAttribute("data-untouched"))) keepDraft(address);
  history[turned ? "pushState" : "replaceState"](null, "", address);
  if (turned) byId("drafts")?.remove();
});
addEventListener("popstate", () => asked("step") !== shownStep && post({ ...carried(), goto: asked("step") }));

if (asked("step") === null) history.replaceState(null, "", addressOf(shownStep));
const kept = byId("keep") && readDraft(asked("draft"));
if (kept) post({ ...kept.form, do: "restore", goto: asked("step") });
if (byId("drafts")) listDrafts(byId("drafts"), ({ form }) => post({ ...form, do: "bring" }));
