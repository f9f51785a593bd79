// Says that it is your turn: in the tab's title, to a screen reader and, if you ask, with an alert.
// An alert is a chime and a buzz, and a notification too while the page is out of sight.

import { byId, hear, on, toast } from "./dom.js";

const CHIME_HZ = [660, 880];
const NOTE_SECONDS = 0.14;

const isYourTurn = () => byId("status").hasAttribute("data-your-turn");
const prompt = () => document.querySelector("#play > .question h2")?.textContent ?? "";
const wantsAlerts = () => localStorage.alerts === "yes";
// Browsers withhold service workers from plain HTTP, as on a home network.
const canNotify = "serviceWorker" in navigator && "Notification" in window;
const mayNotify = () => canNotify && Notification.permission === "granted";
let wasYourTurn = isYourTurn();
let speaker;

function retitle() {
  document.title = `${isYourTurn() ? "★ Your turn · " : ""}${document.querySelector("h1").textContent} · Flowerpoint`;
}

hear("table:updated", () => {
  retitle();
  if (isYourTurn() === wasYourTurn) return;
  wasYourTurn = isYourTurn();
  if (isYourTurn()) byId("announcer").append(` Your turn. ${prompt()}`);
  if (!wantsAlerts()) return;
  if (isYourTurn()) chime();
  if (mayNotify()) (isYourTurn() ? notify() : withdraw()).catch(console.warn);
});

function chime() {
  if (!speaker) return;
  navigator.vibrate?.(150);
  CHIME_HZ.forEach((frequency, note) => {
    const start = speaker.currentTime + note * NOTE_SECONDS;
    const [tone, volume] = [new OscillatorNode(speaker, { type: "triangle", frequency }), new GainNode(speaker, { gain: 0.2 })];
    volume.gain.setTargetAtTime(0, start, NOTE_SECONDS / 2);
    tone.connect(volume).connect(speaker.destination);
    tone.start(start);
    tone.stop(start + 4 * NOTE_SECONDS);
  });
}

/** A page may sound or buzz only once it has been tapped. */
function wakeSpeaker() {
  if (wantsAlerts()) (speaker ??= new AudioContext()).resume();
}

async function worker() {
  const registration = await navigator.serviceWorker.register(new URL("notices.js", import.meta.url));
  while (!registration.active) {
    await new Promise((changed) => (registration.installing ?? registration.waiting).addEventListener("statechange", changed));
  }
  return registration;
}

async function notify() {
  if (document.hasFocus()) return;
  const icon = document.querySelector("link[rel=icon]").href;
  await (await worker()).showNotification("Your turn", { body: prompt(), icon, tag: location.pathname, data: location.href });
}

async function withdraw() {
  for (const notice of await (await worker()).getNotifications({ tag: location.pathname })) notice.close();
}

function showWish() {
  document.documentElement.toggleAttribute("data-alerting", wantsAlerts());
}

on("click", "[data-alerts]", async () => {
  localStorage.alerts = wantsAlerts() ? "no" : "yes";
  showWish();
  if (!wantsAlerts()) return toast("Alerts are off. The tab's title still says when it is your turn.");
  wakeSpeaker();
  chime();
  if (canNotify) await Notification.requestPermission();
  if (mayNotify()) return toast("Your turn will chime, and send a notification if you are elsewhere.");
  const reason = isSecureContext ? "This browser allows no notifications here" : "Notifications need an HTTPS address";
  toast(`Your turn will chime while this page is open. ${reason}.`);
});

addEventListener("click", wakeSpeaker);
showWish();
retitle();
