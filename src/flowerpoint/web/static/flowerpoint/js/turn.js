// Says that it is your turn: in the tab's title, to a screen reader, and in a notification.

import { byId, hear, on, toast } from "./dom.js";

const isYourTurn = () => byId("status").hasAttribute("data-your-turn");
const prompt = () => document.querySelector("#play > .question h2")?.textContent ?? "";
const wantsNotice = () => localStorage.notify === "yes" && window.Notification?.permission === "granted";
const showWish = () => document.documentElement.toggleAttribute("data-notifying", wantsNotice());
let wasYourTurn = isYourTurn();

function retitle() {
  document.title = `${isYourTurn() ? "★ Your turn · " : ""}${document.querySelector("h1").textContent} · Flowerpoint`;
}

hear("table:updated", () => {
  retitle();
  if (isYourTurn() && !wasYourTurn) {
    byId("announcer").append(` Your turn. ${prompt()}`);
    if (wantsNotice() && !document.hasFocus()) notify();
  }
  wasYourTurn = isYourTurn();
});

function notify() {
  try {
    new Notification("Your turn", { body: prompt(), tag: location.pathname }).onclick = () => focus();
  } catch {
    // Phones show notifications only from a service worker.
    navigator.vibrate?.(200);
  }
}

on("click", "[data-notify]", async () => {
  const wanted = !wantsNotice();
  if (wanted && (await window.Notification?.requestPermission()) !== "granted") {
    return toast("This browser allows no notifications here. The tab's title still says when it is your turn.", "bad");
  }
  localStorage.notify = wanted ? "yes" : "no";
  showWish();
  toast(wanted ? "You will be notified when it is your turn." : "Turn notifications are off.");
});

showWish();
retitle();
