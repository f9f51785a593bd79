// The tabs, the side panels behind them, and the dialog.

import { all, byId, hear, on, toast } from "./dom.js";
import { refetch } from "./morph.js";

const REFRESH_MS = 150;
const RESULT_MS = 3000;
const house = byId("house");
const dialog = byId("dialog");
const sideBySide = matchMedia("(width >= 62rem)");
const tabButton = (tab) => document.querySelector(`#tabs [data-tab="${tab}"]`);
const openPane = () => document.querySelector("[data-pane]:not([hidden])");

function showTab(wanted) {
  const tab = wanted === "play" && sideBySide.matches ? "log" : wanted;
  house.dataset.tab = tab;
  for (const button of all("#tabs button")) button.ariaCurrent = button === tabButton(tab) ? "true" : null;
  for (const pane of all("[data-pane]")) pane.hidden = pane.dataset.pane !== tab;
  if (tab === "log") tabButton(tab).removeAttribute("data-js-news");
}

async function showPanel(source) {
  const name = new URL(source, location).pathname.split("/").pop();
  const tab = name === "party" ? "sheet" : name;
  const pane = document.querySelector(`[data-pane="${tab}"]`);
  if (pane.dataset.source !== source || pane.hidden) byId("wings").scrollTop = 0;
  pane.dataset.source = source;
  showTab(tab);
  await refetch(pane);
  if (!document.activeElement.checkVisibility() || document.activeElement === document.body) byId("wings").focus();
}

on("click", "#tabs button:not([data-panel])", (button) => showTab(button.dataset.tab));
on("click", "[data-panel]", (button) => showPanel(button.dataset.panel));
on("click", ".skip", () => sideBySide.matches || showTab("play"));
hear("table:sheet", (fighter) => showPanel(`${house.dataset.sheet}?${new URLSearchParams({ fighter })}`));
sideBySide.addEventListener("change", () => showTab("play"));

const fillDialog = (address, source) => htmx.ajax("get", address, { source, target: "#dialog-body", swap: "innerHTML" });
on("click", "[data-dialog]", (button) => fillDialog(button.dataset.dialog, button));
dialog.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "dialog-body" || dialog.open) return;
  const heading = dialog.querySelector("h2");
  dialog.ariaLabel = heading.textContent;
  // Focus in a text box would bring up a phone's keyboard over the dialog.
  if (matchMedia("(pointer: coarse)").matches) Object.assign(heading, { tabIndex: -1, autofocus: true });
  dialog.showModal();
});
on("click", "[data-close]", () => dialog.close());
dialog.addEventListener("close", () => {
  document.body.append(...all("#toast, #announcer", dialog));
  // Empty it, so that whatever it was polling for stops.
  if (!dialog.open) byId("dialog-body").replaceChildren();
});

// On a phone a panel covers the stage and the log, so bring the result of an action to the eye.
let acting;
dialog.addEventListener("htmx:beforeSend", () => (acting = { news: [] }));
dialog.addEventListener("done", ({ target }) => {
  const renewed = target.closest("[data-renews]");
  if (renewed) return fillDialog(renewed.dataset.renews, renewed);
  dialog.close();
  if (acting) acting.until = Date.now() + RESULT_MS;
  showResult();
});

function showResult() {
  if (!acting?.until) return;
  if (Date.now() > acting.until || sideBySide.matches || !openPane()) return (acting = undefined);
  const hasDice = acting.news.some(({ kind }) => kind === "roll");
  if (hasDice || document.querySelector("#play > .question[data-task]")) showTab("play");
  else if (acting.news.length) toast(acting.news.slice(-3).map(({ words }) => words).join(" "));
  else return;
  acting = undefined;
}

let timer;
let shownSeq = Number(byId("status").dataset.seq);
hear("table:updated", (seq) => {
  tabButton("play").toggleAttribute("data-js-news", byId("status").hasAttribute("data-your-turn"));
  showResult();
  if (seq === shownSeq) return;
  shownSeq = seq;
  clearTimeout(timer);
  timer = setTimeout(() => openPane() && refetch(openPane()), REFRESH_MS);
});

hear("table:news", (news) => {
  acting?.news.push(...news);
  showResult();
  if (house.dataset.tab !== "log" && news.some(({ kind }) => kind === "chat" || kind === "whisper")) {
    tabButton("log").toggleAttribute("data-js-news", true);
  }
});

showTab("play");
