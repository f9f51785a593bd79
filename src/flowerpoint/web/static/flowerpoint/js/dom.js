// Small helpers that every module uses.

export const all = (selector, root = document) => [...root.querySelectorAll(selector)];
export const byId = (id) => document.getElementById(id);

/** Listen on the document, so that the handler outlives any update. */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

/** Read it out to a screen reader. */
export function announce(text) {
  byId("announcer").textContent = text;
}

const TOAST_MS = 3000;
const READING_MS_PER_LETTER = 70;
let toastTimer;

/** Show a message for about as long as it takes to read, or until the next tap. */
export function toast(text, tone = "") {
  const slip = byId("toast");
  // A modal dialog makes all else inert, so there the message goes inside it.
  (document.querySelector("dialog[open]") ?? document.body).append(slip, byId("announcer"));
  slip.textContent = text;
  slip.className = tone;
  slip.showPopover();
  announce(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(
    () => slip.togglePopover(false),
    TOAST_MS + READING_MS_PER_LETTER * text.length,
  );
}

/** `crypto.randomUUID` is missing over plain HTTP, as on a home network. */
export const randomId = () =>
  crypto.getRandomValues(new Uint32Array(4)).reduce((id, part) => id + part.toString(36), "");

// Modules talk by events on the document, as htmx does.
export const tell = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
export const hear = (name, handle) =>
  document.addEventListener(name, (event) => handle(event.detail));
