// What the controls of every page do.

import { byId, hear, on, ROOT, toast, visit } from "./dom.js";
import "./helper.js";
import "./lists.js";
import "./looks.js";
import "./morph.js";
import "./pictures.js";

const PRESSED_ONCE = "button:not([data-step], [data-face], [data-repeat])";

on("click", "[data-rule]", (button) => toast(button.dataset.rule));
on("click", "[data-print]", () => print());
on("click", "[data-back]", () => (history.length > 1 ? history.back() : visit(ROOT)));

/** Stop a click that is not confirmed, or the second of two, which would hit the next screen. */
function guardClick(event) {
  const repeated = event.detail > 1 && event.target.closest(PRESSED_ONCE);
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (repeated || (question && !confirm(question))) {
    event.preventDefault();
    event.stopPropagation();
  }
}

document.addEventListener("click", guardClick, { capture: true });

/** A browser cannot point at a wrong value in a closed fold, so its form would silently not go. */
function unfold({ target }) {
  for (let fold; (fold = target.closest("details:not([open])")); ) fold.open = true;
}

document.addEventListener("invalid", unfold, { capture: true });

// In a form with many buttons, Enter presses the one beside the field and no other.
on("keydown", ".question input, #step input", (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  input.closest("[data-enter]")?.querySelector(".primary").click();
});

on("click", "[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  const step = Number(button.dataset.step);
  if (input.type === "number") input.stepUp(step);
  // Dice are text, and "3d6" takes its step as a bonus.
  else if (Number.isNaN(Number(input.value))) input.value += step > 0 ? "+1" : "-1";
  else input.value = Math.max(input.min, Math.min(input.max, Number(input.value) + step));
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
});

on("click", "[data-copy]", async (button) => {
  const source = byId(button.dataset.copy);
  // The clipboard API is missing over plain HTTP, as on a home network.
  if (navigator.clipboard) {
    await navigator.clipboard.writeText(source.value ?? source.textContent);
  } else {
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    document.execCommand("copy");
  }
  toast("Copied.");
});

hear("htmx:responseError", ({ xhr }) => {
  const isText = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const page = new DOMParser().parseFromString(isText ? "" : xhr.responseText, "text/html");
  const message = isText ? xhr.responseText : page.querySelector("main .written")?.textContent;
  toast(message || "That did not work. Reload the page and try again.", "bad");
});

const sayUnreachable = () => toast("The server cannot be reached. Try again in a moment.", "bad");
hear("htmx:sendError", sayUnreachable);
hear("htmx:timeout", sayUnreachable);
