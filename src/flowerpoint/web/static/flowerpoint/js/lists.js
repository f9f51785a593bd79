// Long lists of choices: searching one, and saying what is chosen in it.

import { all, byId, on } from "./dom.js";

const ROOM_ABOVE_PX = 40;

/** Without case, accents or punctuation. */
const folded = (text) =>
  text
    .normalize("NFD")
    .replace(/[^\p{L}\p{N}\s]/gu, "")
    .toLowerCase();

function filter(input) {
  const words = folded(input.value).split(/\s+/).filter(Boolean);
  const list = byId(input.dataset.filter);
  for (const item of all("[data-item]", list)) {
    const text = folded(`${item.dataset.item} ${item.textContent}`).replace(/\s/g, "");
    item.toggleAttribute("data-js-hidden", !words.every((word) => text.includes(word)));
  }
  for (const heading of all(".heading", list))
    heading.toggleAttribute("data-js-hidden", words.length > 0);
}

on("input", "[data-filter]", filter);
on("keydown", "[data-filter]", (_, event) => event.key === "Enter" && event.preventDefault());
document.addEventListener("morphed", ({ target }) =>
  all("[data-filter]", target)
    .filter((input) => input.value)
    .forEach(filter),
);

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
  const choices = all(".choice[data-item]", field).map((choice) => ({
    choice,
    count: countOf(choice.querySelector("input")),
  }));
  for (const { choice, count } of choices) choice.classList.toggle("held", count > 0);
  const chosen = choices.filter(({ count }) => count > 0);
  const names = chosen
    .map(({ choice, count }) => textOf(choice, "b") + (count > 1 ? ` ×${count}` : ""))
    .join(", ");
  const pictured = field.querySelector(".held:has(.cutout):has([type=radio])");
  const more = pictured
    ? `. ${[textOf(pictured, ".cost"), textOf(pictured, "small")].filter(Boolean).join(". ")}`
    : totalOf(chosen);
  field.querySelector("[data-chosen]").textContent = names && `Chosen: ${names}${more}`;
}

/** Sum each list up and, the first time, scroll it to what is chosen. */
function prepareLists(root) {
  for (const field of all(".field:has(> [data-chosen])", root)) {
    sumUp(field);
    const list = field.querySelector(".choices");
    if (!list.hasAttribute("data-js-placed"))
      list.scrollTop = (list.querySelector(".held")?.offsetTop ?? 0) - ROOM_ABOVE_PX;
    list.toggleAttribute("data-js-placed", true);
  }
}

on("change", ".field:has(> [data-chosen])", sumUp);
htmx.onLoad(prepareLists);
prepareLists(document);
