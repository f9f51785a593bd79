// The homebrew pages. What is typed in an entry's form is kept in this browser at once, as a text
// for each control's name, and the server only draws it. With no table, the packs are kept here too.

import "./commands.js";
import { all, byId, hear, keyFor, on, randomId, toast, visit } from "./dom.js";
import { writeDraft } from "./drafts.js";
import { isTick, revert } from "./entered.js";
import { morph } from "./morph.js";
import { openOutbox, outbox, send } from "./outbox.js";
import { warnUnsaved } from "./unsent.js";

const TYPING_PAUSE_MS = 300;
const page = byId("homebrew");
const { address, index, game, home } = page.dataset;
const alone = "packs" in page.dataset;
const PACKS = keyFor(`packs:${game}`);
const DRAFTS = keyFor(`entry:${home} `);
/** What to say on the page that follows a saved form. */
const DONE = keyFor("entry-done");
const isForm = new URL(address, location).searchParams.has("kind");

const keptPacks = () => localStorage.getItem(PACKS) ?? "{}";
const keptDraft = (key = DRAFTS + address) => JSON.parse(localStorage.getItem(key));
const served = () => JSON.parse(page.dataset.kept ?? "null");

let draft = isForm ? (keptDraft() ?? served()) : null;
let typingTimer;
/** The row that was just added, which takes the focus once it is drawn. */
let added = null;

function keep(key, text) {
  try {
    localStorage.setItem(key, text);
    warnUnsaved();
    return true;
  } catch {
    warnUnsaved("This browser has no room. Download a pack, and remove it here.");
    return false;
  }
}

/** Ask for the page as it should now be, unless that is waiting to be asked already. */
function redraw() {
  clearTimeout(typingTimer);
  if (outbox.queue.some(({ draws, local }) => draws && !local.tried)) return;
  send({ url: address, fields: [], reads: true, draws: true });
}

function change(values, pause = 0) {
  Object.assign(draft.typed, values);
  keep(DRAFTS + address, JSON.stringify(draft));
  clearTimeout(typingTimer);
  typingTimer = setTimeout(redraw, pause);
}

const posted = () => ({ typed: JSON.stringify(draft.typed), saw: JSON.stringify(draft.saw) });

hear("write:sending", ({ write, body }) => {
  if (write.draws && draft) {
    for (const [name, value] of Object.entries(posted())) body.set(name, value);
    write.local.typed = body.get("typed");
  }
  if (!alone) return;
  const packs = keptPacks();
  body.set("packs", packs);
  write.local.outdated = () => write.url === address && keptPacks() !== packs;
});

hear("write:taken", ({ write, html }) => {
  const fresh = new DOMParser().parseFromString(html, "text/html").getElementById("homebrew");
  if (alone && fresh && !write.reads && !keep(PACKS, fresh.dataset.packs)) return;
  if (write.saves) finish(write);
  else if (write.pastes) takeUp(fresh, write);
  else if (!fresh) redraw();
  else if (write.url === address) show(fresh, write);
});

/** A saved form's draft is done with, unless more was typed while it was on its way. */
function finish({ url, fields }) {
  const isSame = JSON.stringify(keptDraft(DRAFTS + url)?.typed) === new Map(fields).get("typed");
  if (isSame) localStorage.removeItem(DRAFTS + url);
  if (url === address) sessionStorage.setItem(DONE, byId("saving")?.dataset.done ?? "");
  if (!alone || url !== address) return;
  outbox.leaving = true;
  visit(index);
}

/** The form that was read from a pasted text takes this one's place. */
function takeUp(fresh, write) {
  draft = JSON.parse(fresh.dataset.kept);
  keep(DRAFTS + address, JSON.stringify(draft));
  all("#entry [name]").forEach(revert);
  write.local.typed = JSON.stringify(draft.typed);
  show(fresh, write);
  byId("pasting").open = false;
  byId("entry").elements.name.focus({ preventScroll: true });
}

function show(fresh, write) {
  // An older form would take back what has been typed since, but its card is still news.
  if (byId("trial") && write.local.typed !== JSON.stringify(draft.typed)) {
    for (const id of ["trial", "saving"]) morph(byId(id), fresh.querySelector(`#${id}`));
    return;
  }
  morph(page, fresh);
  draft ??= served();
  page.inert = outbox.queue.some((each) => each.pastes && each !== write);
  page.dispatchEvent(new Event("morphed", { bubbles: true }));
  if (added) rowOf(...added)?.querySelector("input, select, textarea")?.focus();
  added = null;
  listUnfinished();
}

// A draft that cannot be drawn must still be there to discard.
hear("write:refused", () => (page.inert = false));

on("input", "#entry [name]", (control) => {
  const text = isTick(control) ? (control.checked ? "yes" : "") : control.value;
  const isTyped = control.matches("textarea, input:not([type=checkbox])");
  change({ [control.name]: text }, isTyped ? TYPING_PAUSE_MS : 0);
});

const listOf = (element) => element.closest("[data-list]");
const keysIn = ({ dataset }) => (draft.typed[dataset.list] ?? dataset.keys).split(" ").filter(Boolean);
const reorder = (list, keys, more) => change({ [list.dataset.list]: keys.join(" "), ...more });
const rowOf = (list, key) => [...list.children].find(({ dataset }) => dataset.key === key);

function add(list, choice = "") {
  const isClause = "clauses" in list.dataset;
  const key = isClause ? choice : randomId().slice(0, 6);
  const first = choice && !isClause ? { [`${list.dataset.list}.${key}`]: choice } : {};
  added = [list, key];
  reorder(list, [...keysIn(list), key], first);
}

on("click", "button[data-add]", (button) => add(listOf(button)));

on("change", "select[data-add]", (menu) => {
  add(listOf(menu), menu.value);
  revert(menu);
});

// These menus act on a change, which a key would make at once while one is shut.
on("keydown", "select[data-add], #copy", (menu, event) => {
  const isChoosing = /^(Arrow\w+|\w)$/.test(event.key) && !(event.ctrlKey || event.metaKey || event.altKey);
  if (!isChoosing || !menu.showPicker) return;
  event.preventDefault();
  menu.showPicker();
});

on("click", "[data-remove]", (button) => {
  const [list, row] = [listOf(button), button.closest("[data-key]")];
  list.querySelector(":scope > [data-add]")?.focus();
  reorder(list, keysIn(list).filter((key) => key !== row.dataset.key));
  row.remove();
});

on("click", "[data-raise]", (button) => {
  const keys = keysIn(listOf(button));
  const at = keys.indexOf(button.closest("[data-key]").dataset.key);
  if (at > 0) keys.splice(at - 1, 2, keys[at], keys[at - 1]);
  reorder(listOf(button), keys);
});

on("submit", "#entry", (_, event) => event.preventDefault());

on("click", "[data-save]", (source) => {
  if (outbox.queue.some(({ saves }) => saves)) return;
  clearTimeout(typingTimer);
  send({ url: address, fields: Object.entries({ do: "save", ...posted() }), saves: true }, { source });
});

on("click", "[data-paste]", () => {
  page.inert = true;
  const fields = Object.entries({ do: "paste", ...posted() });
  send({ url: address, fields, reads: true, pastes: true });
});

// A form shows what must be mended, and a table's list catches up with what others have done.
hear("write:refused", ({ saves, reads }) => (isForm ? saves : !alone && !reads) && redraw());
hear("visibilitychange", () => !(alone || isForm || document.hidden) && redraw());

on("click", "[data-discard]", () => {
  localStorage.removeItem(DRAFTS + address);
  visit(address);
});

on("change", "#copy", ({ value, dataset }) =>
  visit(value ? `${dataset.address}&copy=${encodeURIComponent(value)}` : dataset.address),
);

on("click", "[data-build]", ({ dataset }) => {
  const id = randomId();
  const builder = `${dataset.build}?draft=${id}`;
  const form = { draft: dataset.hero, packs: keptPacks() };
  writeDraft(id, { name: "", game, look: "blob", caption: "", blank: true, address: builder, form });
  visit(builder);
});

function listUnfinished() {
  const section = byId("unfinished");
  if (!section) return;
  const links = Object.keys(localStorage)
    .filter((key) => key.startsWith(DRAFTS))
    .map((key) => {
      const href = key.slice(DRAFTS.length);
      const kind = new URL(href, location).searchParams.get("kind");
      const textContent = keptDraft(key).typed.name || `Unnamed (${kind})`;
      return Object.assign(document.createElement("a"), { href, textContent, className: "button" });
    });
  section.querySelector("p").replaceChildren(...links);
  section.hidden = !links.length;
}

/** Catch up with another tab, or with what was kept before this page was opened. */
function catchUp() {
  const kept = isForm && keptDraft();
  const isNews = kept && JSON.stringify(kept.typed) !== JSON.stringify(served()?.typed);
  if (kept) draft = kept;
  if (isNews) all("#entry [name]").forEach(revert);
  page.inert = Boolean(isNews);
  const lacksPacks = alone && (keptPacks() !== page.dataset.packs || "opening" in page.dataset);
  if (isNews || lacksPacks) redraw();
  listUnfinished();
}

if (alone) openOutbox(address);
addEventListener("storage", ({ key }) => [PACKS, DRAFTS + address].includes(key) && catchUp());
addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
catchUp();
if (!isForm && sessionStorage.getItem(DONE)) toast(sessionStorage.getItem(DONE));
sessionStorage.removeItem(DONE);
