// Says that it is your turn: in the tab's title, to a screen reader and, if you ask, with an alert.
// An alert is a chime and a buzz, and a notification too while the page is out of sight.

import { byId, hear, on, toast } from "./dom.js";

const CHIME_HZ = [660, 880];
const NOTE_SECONDS = 0.14;
const BUZZ_MS = 150;

const isYourTurn = () => byId("status").hasAttribute("data-your-turn");
const prompt = () =>
  document.querySelector("#play > .question h2")?.textContent.trim().replace(/\s+/g, " ") ?? "";
const wantsAlerts = () => localStorage.alerts === "yes";
// Browsers withhold service workers from plain HTTP, as on a home network.
const canNotify = "serviceWorker" in navigator && "Notification" in window;
const mayNotify = () => canNotify && Notification.permission === "granted";
let wasYourTurn = isYourTurn();
let speaker;

function retitle() {
  const title = `${document.querySelector("h1").textContent} · Flowerpoint`;
  document.title = isYourTurn() ? `★ Your turn · ${title}` : title;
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
  navigator.vibrate?.(BUZZ_MS);
  CHIME_HZ.forEach((frequency, note) => {
    const start = speaker.currentTime + note * NOTE_SECONDS;
    const tone = new OscillatorNode(speaker, { type: "triangle", frequency });
    const volume = new GainNode(speaker, { gain: 0.2 });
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
  const registration = await navigator.serviceWorker.register(
    new URL("notices.js", import.meta.url),
  );
  while (!registration.active) {
    const pending = registration.installing ?? registration.waiting;
    await new Promise((changed) => pending.addEventListener("statechange", changed));
  }
  return registration;
}

async function notify() {
  if (document.hasFocus()) return;
  const icon = document.querySelector("link[rel=icon]").href;
  const registration = await worker();
  await registration.showNotification("Your turn", {
    body: prompt(),
    icon,
    tag: location.pathname,
    data: location.href,
  });
}

async function withdraw() {
  const registration = await worker();
  const notices = await registration.getNotifications({ tag: location.pathname });
  for (const notice of notices) notice.close();
}

function showWish() {
  document.documentElement.toggleAttribute("data-alerting", wantsAlerts());
}

on("click", "[data-alerts]", async () => {
  localStorage.alerts = wantsAlerts() ? "no" : "yes";
  showWish();
  if (!wantsAlerts()) {
    return toast("Alerts are off. The tab's title still says when it is your turn.");
  }
  wakeSpeaker();
  chime();
  if (canNotify) await Notification.requestPermission();
  if (mayNotify()) {
    return toast("Your turn will chime, and send a notification if you are elsewhere.");
  }
  const reason = isSecureContext
    ? "This browser allows no notifications here"
    : "Notifications need an HTTPS address";
  toast(`Your turn will chime while this page is open. ${reason}.`);
});

addEventListener("click", wakeSpeaker);
showWish();
retitle();
