// What the controls of every page do.

import { all, byId, on, toast } from "./dom.js";
import "./helper.js";
import "./morph.js";

on("click", "[data-rule]", (button) => toast(button.dataset.rule));
on("click", "[data-print]", () => print());
on("click", "[data-back]", () => (history.length > 1 ? history.back() : location.assign("/")));

// The second half of a double click would land on whatever the first one brought up.
document.addEventListener("click", (event) => {
  const repeated = event.detail > 1 && event.target.closest("button:not([data-step], [data-face], [data-repeat])");
  const question = event.target.closest("[data-confirm]")?.dataset.confirm;
  if (repeated || (question && !confirm(question))) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

// In a form with many buttons, Enter presses the one beside the field and no other.
on("keydown", ".question input, #step input", (input, event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  input.closest("[data-enter]")?.querySelector(".primary").click();
});

on("click", "[data-step]", (button) => {
  const input = button.parentElement.querySelector("input");
  input.stepUp(Number(button.dataset.step));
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

const folded = (text) => text.normalize("NFD").replace(/[^\p{L}\p{N}\s]/gu, "").toLowerCase();

function filter(input) {
  const words = folded(input.value).split(/\s+/).filter(Boolean);
  const list = byId(input.dataset.filter);
  for (const item of all("[data-item]", list)) {
    const text = folded(`${item.dataset.item} ${item.textContent}`).replace(/\s/g, "");
    item.toggleAttribute("data-js-hidden", !words.every((word) => text.includes(word)));
  }
  for (const heading of all(".heading", list)) heading.toggleAttribute("data-js-hidden", words.length > 0);
}

on("input", "[data-filter]", filter);
on("keydown", "[data-filter]", (_, event) => event.key === "Enter" && event.preventDefault());
document.addEventListener("morphed", ({ target }) => all("[data-filter]", target).filter((input) => input.value).forEach(filter));

const countOf = (input) => Number(input.type === "number" ? input.value : input.checked);
const textOf = (choice, part) => choice.querySelector(part)?.textContent ?? "";

/** The sum of the prices, if they are all in one currency. */
function totalOf(chosen) {
  const prices = chosen.map(({ choice }) => textOf(choice, ".cost").match(/^(\d+) (Coin|PP)/));
  if (!prices.length || prices.some((price) => !price || price[2] !== prices[0][2])) return "";
  const total = prices.reduce((sum, price, at) => sum + price[1] * chosen[at].count, 0);
  return ` (${total} ${prices[0][2]}${prices[0][2] === "Coin" && total !== 1 ? "s" : ""})`;
}

/** Say what is chosen in a long list, as that may be scrolled out of sight. */
function sumUp(field) {
  const choices = all(".choice[data-item]", field).map((choice) => ({ choice, count: countOf(choice.querySelector("input")) }));
  for (const { choice, count } of choices) choice.classList.toggle("held", count > 0);
  const chosen = choices.filter(({ count }) => count > 0);
  const names = chosen.map(({ choice, count }) => textOf(choice, "b") + (count > 1 ? ` ×${count}` : "")).join(", ");
  const pictured = field.querySelector(".held:has(.cutout):has([type=radio])");
  const more = pictured ? `. ${[textOf(pictured, ".cost"), textOf(pictured, "small")].filter(Boolean).join(". ")}` : totalOf(chosen);
  field.querySelector("[data-chosen]").textContent = names && `Chosen: ${names}${more}`;
}

function prepareLists(root) {
  for (const field of all(".field:has(> [data-chosen])", root)) {
    sumUp(field);
    const list = field.querySelector(".choices");
    if (!list.hasAttribute("data-js-placed")) list.scrollTop = (list.querySelector(".held")?.offsetTop ?? 0) - 40;
    list.toggleAttribute("data-js-placed", true);
  }
}

on("change", ".field:has(> [data-chosen])", sumUp);
htmx.onLoad(prepareLists);
prepareLists(document);

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  const isText = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  const page = new DOMParser().parseFromString(isText ? "" : xhr.responseText, "text/html");
  const message = isText ? xhr.responseText : page.querySelector("main .written")?.textContent;
  toast(message || "That did not work. Reload the page and try again.", "bad");
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(failure, () => toast("The server cannot be reached. Try again in a moment.", "bad"));
}
