// The builder's place in the browser: its history, and the draft of a hero who has no table.

import "./commands.js";
import { all, byId, hear, randomId } from "./dom.js";
import { listDrafts, placeOf, readDraft, writeDraft } from "./drafts.js";
import { belongsToButton, controlsIn, isChanged } from "./entered.js";
import { discard, openOutbox, outbox, send } from "./outbox.js";
import "./unroll.js";
import { warnUnsaved } from "./unsent.js";

// These bring a different character, which must not overwrite the one here, unless it is blank.
const NEW_CHARACTER = ["surprise", "open", "upgrade"];
const WRITES_REMEMBERED = 50;

const builder = byId("builder");
const here = builder.dataset.address;
const alone = Boolean(byId("keep"));
const asked = (name) => new URL(location).searchParams.get(name);
let shownStep = builder.dataset.stepId;
let draftId = asked("draft") ?? randomId();
// The draft as this tab last read or wrote it.
let lastKept;
// This browser had no room for the draft, so the page holds the only good copy.
let homeless = false;
// What is against the rules, newest first.
let problems = [];

const shownDraft = () => ({ draft: byId("keep").draft.value, packs: byId("keep").packs.value });
const keptDraft = () => JSON.stringify(readDraft(draftId)?.form);
const post = (values, reads = true) => send({ url: here, fields: Object.entries(values), reads });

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

function keepDraft(writeId) {
  const kept = readDraft(draftId);
  if (!kept && builder.hasAttribute("data-untouched")) return;
  const { name, game, look, caption, digest } = builder.dataset;
  const about = { name, game, look, caption, digest, address: location.pathname + location.search };
  const writes = [...(kept?.writes ?? []), writeId].slice(-WRITES_REMEMBERED);
  const blank = builder.hasAttribute("data-blank");
  try {
    writeDraft(draftId, { ...about, blank, writes, form: shownDraft() });
    homeless = false;
  } catch {
    homeless = true;
  }
  lastKept = keptDraft();
  const advice = "This browser has no room for the hero. Download the file from the Sheet step.";
  warnUnsaved(homeless ? advice : "");
}

/** Show the kept draft, if it is news: on opening, and when another tab has changed it. */
function restoreDraft() {
  if (!keptDraft() || keptDraft() === lastKept) return;
  lastKept = keptDraft();
  post({ do: "restore" });
}

/** Put the draft's id in the address, by which a reload finds it and whatever is unsent. */
function nameDraft() {
  const address = new URL(location);
  address.searchParams.set("draft", draftId);
  history.replaceState(null, "", address);
}

hear("write:queued", ({ reads }) => alone && !reads && nameDraft());

// The step and the draft are those of the moment of sending, which earlier writes may have changed.
hear("write:sending", ({ write, body }) => {
  if (write.url === here && !body.has("goto")) body.set("goto", shownStep);
  if (!alone) return;
  const [kept, basis] = [readDraft(draftId), keptDraft()];
  const form = kept && !homeless ? kept.form : shownDraft();
  for (const [name, value] of Object.entries(form)) body.set(name, value);
  if (body.get("do") === "play") body.set("place", placeOf(draftId, builder.dataset.name));
  // The server keeps nothing, so the draft itself says which writes it has had.
  if (kept?.writes?.includes(write.id)) body.set("do", "restore");
  write.local.outdated = () => write.url === here && keptDraft() !== basis;
});

hear("write:taken", ({ write, html }) => {
  if (write.url !== here || !html) return;
  const what = Object.fromEntries(write.fields).do;
  if (alone && NEW_CHARACTER.includes(what) && !readDraft(draftId)?.blank) {
    draftId = randomId();
    openOutbox(draftId);
  }
  htmx.swap(builder, html, { swapStyle: "morph" }, { contextElement: builder });
  if (!alone || what === "restore") return;
  if (!builder.hasAttribute("data-untouched")) nameDraft();
  keepDraft(write.id);
});

// A refused change stays in sight, even if Next was tapped straight after it.
hear("write:refused", () => {
  const turnsPage = ({ reads, local }) => reads && local.source;
  outbox.queue.filter(turnsPage).forEach(discard);
});

/** A button's own form is sent by that button alone, so leaving the step would lose it. */
function mayLeaveStep() {
  const filled = controlsIn(builder).filter(belongsToButton).filter(isChanged);
  const form = filled[0]?.closest("details");
  const label = form?.querySelector(".primary").textContent;
  return !form || confirm(`You filled in “${label}” and have not pressed its button. Discard it?`);
}

function guardLeaving(event) {
  const isLeaving = event.target.closest("[data-reads]:not([aria-current]), #surprise");
  if (isLeaving && !mayLeaveStep()) event.stopPropagation();
}

builder.addEventListener("click", guardLeaving, { capture: true });

// Each step is a page in the browser's history, so that a phone's Back goes back one step.
builder.addEventListener("morphed", () => {
  const step = builder.dataset.stepId;
  const address = addressOf(step);
  if (step !== shownStep) showStep();
  // A button that has done its job may be gone, and the keyboard's place with it.
  if (document.activeElement === document.body) byId("step-title").focus({ preventScroll: true });
  showNewestProblem();
  if (step === asked("step")) {
    history.replaceState(null, "", address);
  } else {
    history.pushState(null, "", address);
    byId("drafts")?.remove();
  }
});

addEventListener("popstate", () => {
  if (asked("step") === shownStep) return;
  if (mayLeaveStep()) post({ goto: asked("step") });
  else history.pushState(null, "", addressOf(shownStep));
});

if (asked("step") === null) history.replaceState(null, "", addressOf(shownStep));
showNewestProblem();
if (alone) {
  openOutbox(draftId);
  restoreDraft();
  for (const moment of ["storage", "visibilitychange", "pageshow"])
    addEventListener(moment, restoreDraft);
}
if (byId("drafts")) {
  listDrafts(byId("drafts"), ({ form }) => post({ ...form, do: "bring" }, false));
}
