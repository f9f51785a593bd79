// Says whether everything is saved, asks what to do about a write that was refused, and warns
// before the page is left with something unsent.

import { all, byId, hear, hideToast, toast } from "./dom.js";
import { controlsIn, isChanged, isTextBox, revert, sending } from "./entered.js";
import { discard, hurry, outbox, send } from "./outbox.js";

const SLOW_MS = 400;
const SAVED_MS = 2500;
/** The ways on from a refusal, by the field that the server offers for sending it again. */
const WAYS_ON = { saw: ["Use mine", "Keep theirs"], seen: ["Do it again", "Leave it"] };

const tray = byId("unsent");
const mark = byId("saved");
const notes = new Map();
let warning = "";
let markTimer;

const unsaved = () => outbox.queue.filter(({ reads }) => !reads);

/** Say that what was taken could not be kept after all, until this is called with nothing. */
export function warnUnsaved(why = "") {
  warning = why;
}

function setMark(state, text = "") {
  if (mark.className === state && mark.textContent === text) return;
  clearTimeout(markTimer);
  mark.className = state;
  mark.textContent = text;
  if (state === "saved") markTimer = setTimeout(setMark, SAVED_MS, "");
  if (state === "quick") markTimer = setTimeout(setMark, SLOW_MS, "saving", "Saving…");
}

/** A command that is taken at once shows on the table, and needs no mark. */
function showMark() {
  const waiting = unsaved();
  if (outbox.trouble) {
    setMark("bad", `${waiting.length ? "Not saved yet. " : ""}${outbox.trouble} Trying again…`);
  } else if (warning) setMark("bad", `Not saved. ${warning}`);
  else if (waiting.some(({ autosaved }) => autosaved) || (waiting.length && mark.textContent)) {
    setMark("saving", "Saving…");
  } else if (waiting.length) setMark("quick");
  else if (outbox.refused.length || !mark.textContent) setMark("");
  else setMark("saved", "Saved");
}

/** A field's value, in the form in which the control of this name posts it. */
function asPosted(name, values) {
  const [, shape, field, option] = name.split("|");
  const value = shape === "counts" ? (values[field][option] ?? 0) : values[field];
  return [typeof value === "boolean" ? (value ? "yes" : "no") : value].flat().map(String);
}

/** Send a refused write again, with `changes` in place of its own. */
function sendAgain(write, changes, fields = {}) {
  const { refusal, local, ...plain } = write;
  const { source, file, controls = [] } = local;
  const kept = plain.fields.filter(([name]) => !(name in fields));
  const held = controls.filter(({ name }) => name in changes || !(name in write.changes));
  discard(write);
  send(
    { ...plain, changes, fields: [...kept, ...Object.entries(fields)] },
    { source, file, controls: held, settlers: [sending(held)] },
  );
}

function goOn(write) {
  const { saw, ...fields } = write.refusal.again;
  const changes = Object.entries(write.changes).map(([name, change]) => [
    name,
    saw ? { ...change, saw: asPosted(name, saw) } : change,
  ]);
  sendAgain(write, Object.fromEntries(changes), fields);
}

/** After a conflict, the author's other changes still go. */
function giveWay(write) {
  const { saw } = write.refusal.again ?? {};
  const isKept = ([name, change]) =>
    saw && asPosted(name, saw).at(-1) === (change.saw.at(-1) ?? "");
  const changes = Object.fromEntries(Object.entries(write.changes).filter(isKept));
  const dropped = ({ name }) => name in write.changes && !(name in changes);
  write.local.controls?.filter(dropped).forEach(revert);
  if (saw) return sendAgain(write, changes);
  discard(write);
  write.local.source?.querySelector("[data-close]")?.click();
}

function noteFor(write) {
  const { error, again } = write.refusal;
  const note = tray.querySelector("template").content.firstElementChild.cloneNode(true);
  const [words, typed] = all(".written", note);
  const [yes, no] = all("button", note);
  const ways = again && (WAYS_ON[Object.keys(again)[0]] ?? ["Go on", "Leave it as it is"]);
  words.textContent = again && !again.saw ? error : `Not saved. ${error}`;
  typed.textContent = write.typed ? `You wrote: ${write.typed}` : "";
  [yes.textContent, no.textContent] = ways ?? ["", "Discard"];
  yes.hidden = !ways;
  yes.addEventListener("click", () => goOn(write));
  no.addEventListener("click", () => giveWay(write));
  return note;
}

function showRefusals() {
  for (const [write, note] of notes) {
    if (outbox.refused.includes(write)) continue;
    note.remove();
    notes.delete(write);
  }
  for (const write of outbox.refused.filter((each) => !notes.has(each))) {
    notes.set(write, tray.appendChild(noteFor(write)));
  }
}

hear("outbox", () => {
  // A modal dialog makes all else inert.
  const holder = document.querySelector("dialog[open]") ?? document.body;
  if (tray.parentElement !== holder) holder.append(tray);
  showMark();
  showRefusals();
  document.documentElement.toggleAttribute("data-sending", outbox.queue.length > 0);
  const busy = outbox.queue.filter((each) => !each.autosaved).map(({ local }) => local.source);
  for (const source of new Set([...all("[data-js-sending]"), ...busy])) {
    source?.toggleAttribute("data-js-sending", busy.includes(source));
  }
});

hear("write:refused", (write) => {
  setMark("");
  if (!outbox.refused.includes(write)) toast(write.refusal.error, "bad");
});

// An earlier write's refusal would read as this one's.
hear("write:queued", ({ reads }) => !reads && byId("toast").matches(".bad") && hideToast());

// A refusal is over once its change is taken back, or its form is being filled in afresh.
document.addEventListener("input", ({ target }) => {
  const isOver = ({ autosaved, local: { source, controls } }) =>
    autosaved ? controls?.includes(target) && !controls.some(isChanged) : source === target.form;
  if (target.form) outbox.refused.filter(isOver).forEach(discard);
});

const hasUnsentText = (form) => controlsIn(form).filter(isTextBox).some(isChanged);

addEventListener("beforeunload", (event) => {
  if (outbox.leaving) return;
  hurry();
  if (warning || unsaved().length || all("form[data-write]").some(hasUnsentText)) {
    event.preventDefault();
  }
});
