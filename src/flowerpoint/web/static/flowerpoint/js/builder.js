// The builder's place in the browser: its history, and the draft of a hero who has no table.

import { warnUnsaved } from "./autosave.js";
import { all, byId, hear, randomId } from "./dom.js";
import { listDrafts, readDraft, writeDraft } from "./drafts.js";
import "./unroll.js";

// These bring a different character, which must not overwrite the one that was here.
const NEW_CHARACTER = ["surprise", "open", "upgrade"];

const builder = byId("builder");
const alone = Boolean(byId("keep"));
let shownStep = builder.dataset.stepId;
// The draft that the page shows. Until a kept one has come back, no change may overwrite it.
let draftId;
// That draft as this tab last read or wrote it.
let lastKept;
let restored = false;
// What is against the rules, newest first.
let problems = [];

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

/** A phone has room for one problem, and the one that was just made matters most. */
function showNewestProblem() {
  const listed = all("#flags .bad li").map((item) => item.textContent);
  const fresh = listed.filter((problem) => !problems.includes(problem));
  problems = [...fresh, ...problems.filter((problem) => listed.includes(problem))];
  byId("trouble")?.querySelector("span").replaceChildren(problems[0]);
}

function keepDraft(address) {
  draftId ??= randomId();
  address.searchParams.set("draft", draftId);
  // Another tab may have moved on since this one asked for the draft.
  if (restored) return;
  const { name, game, look, caption } = builder.dataset;
  const about = { name, game, look, caption, address: address.pathname + address.search };
  try {
    writeDraft(draftId, { ...about, form: draftForm() });
    lastKept = JSON.stringify(draftForm());
  } catch {
    warnUnsaved("This browser has no room for the hero. Download the file from the Sheet step.");
  }
}

/** Show the kept draft, if it is news: on opening, and when another tab has changed it. */
function restoreDraft() {
  const kept = readDraft(asked("draft"));
  if (!kept || JSON.stringify(kept.form) === lastKept) return;
  lastKept = JSON.stringify(kept.form);
  post({ ...kept.form, do: "restore", goto: asked("step") });
}

hear("htmx:beforeSwap", ({ shouldSwap, requestConfig: { parameters } }) => {
  if (!shouldSwap) return;
  restored = parameters.do === "restore";
  if (restored) draftId = asked("draft");
  if (NEW_CHARACTER.includes(parameters.do)) draftId = undefined;
});

// The same file can then be chosen again, once it is mended.
hear("htmx:afterRequest", ({ elt }) => elt.matches("form:has([type=file])") && elt.reset());

// Each step is a page in the browser's history, so that a phone's Back goes back one step.
builder.addEventListener("morphed", () => {
  const step = builder.dataset.stepId;
  const address = addressOf(step);
  if (step !== shownStep) showStep();
  // A button that has done its job may be gone, and the keyboard's place with it.
  if (document.activeElement === document.body) byId("step-title").focus({ preventScroll: true });
  showNewestProblem();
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
showNewestProblem();
if (alone) {
  restoreDraft();
  for (const moment of ["storage", "visibilitychange", "pageshow"])
    addEventListener(moment, restoreDraft);
}
if (byId("drafts")) listDrafts(byId("drafts"), ({ form }) => post({ ...form, do: "bring" }));
