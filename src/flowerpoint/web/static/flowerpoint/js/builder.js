// The builder's place in the browser: its history, and the draft of a hero who has no table.

import { warnUnsaved } from "./autosave.js";
import { byId, hear, randomId } from "./dom.js";
import { listDrafts, readDraft, writeDraft } from "./drafts.js";

// These bring a different character, which must not overwrite the one that was here.
const NEW_CHARACTER = ["surprise", "open", "upgrade"];

const builder = byId("builder");
const alone = Boolean(byId("keep"));
let shownStep = builder.dataset.stepId;
// The draft that the page shows. Until a kept one has come back, no change may overwrite it.
let draftId;

const asked = (name) => new URL(location).searchParams.get(name);
const draftForm = () =>
  alone ? { draft: byId("keep").draft.value, packs: byId("keep").packs.value } : {};

function post(values) {
  htmx.ajax("post", location.href, { source: builder, target: builder, swap: "morph", values });
}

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
  draftId ??= randomId();
  address.searchParams.set("draft", draftId);
  const { name, game, look, caption } = builder.dataset;
  const about = { name, game, look, caption, address: address.pathname + address.search };
  try {
    writeDraft(draftId, { ...about, form: draftForm() });
  } catch {
    warnUnsaved("This browser has no room for the hero. Download the file from the Sheet step.");
  }
}

hear("htmx:beforeSwap", ({ shouldSwap, requestConfig: { parameters } }) => {
  if (!shouldSwap) return;
  if (parameters.do === "restore") draftId = asked("draft");
  if (NEW_CHARACTER.includes(parameters.do)) draftId = undefined;
});

// The same file can then be chosen again, once it is mended.
hear("htmx:afterRequest", ({ elt }) => elt.matches("form:has([type=file])") && elt.reset());

// Each step is a page in the browser's history, so that a phone's Back goes back one step.
builder.addEventListener("morphed", () => {
  const step = builder.dataset.stepId;
  const address = addressOf(step);
  if (step !== shownStep) showStep();
  if (alone && (draftId || !builder.hasAttribute("data-untouched"))) keepDraft(address);
  if (step === asked("step")) {
    history.replaceState(null, "", address);
  } else {
    history.pushState(null, "", address);
    byId("drafts")?.remove();
  }
});

addEventListener("popstate", () => {
  if (asked("step") !== shownStep) post({ ...draftForm(), goto: asked("step") });
});

if (asked("step") === null) history.replaceState(null, "", addressOf(shownStep));
const kept = alone && readDraft(asked("draft"));
if (kept) post({ ...kept.form, do: "restore", goto: asked("step") });
if (byId("drafts")) listDrafts(byId("drafts"), ({ form }) => post({ ...form, do: "bring" }));
