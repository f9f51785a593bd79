// The one document of a tab. It starts Python in a worker, lends that to the service worker, and
// shows the pages in frames.

import { backUp, noteChange, remindIfStale, restore } from "./backup.js";
import { adopt, openEarly, openLive, visit } from "./frames.js";
import { endProgress, notify, showProgress } from "./notices.js";
import { ROOT } from "./place.js";
import "./printing.js";
import { explain } from "./troubles.js";
import { install } from "./versions.js";
import { fetchAside, newWorker } from "./workers.js";

const BUILD = document.documentElement.dataset.build;

window.adopt = (page) => {
  if (page === window) return;
  // What a page does differently with no server. Its dom.js exports this as `shell`.
  page.shell = { visit, fetchAside, changes: `${ROOT} changes` };
  adopt(page);
  page.addEventListener("click", ({ target }) => {
    if (target.closest("[data-back-up]")) running.then(backUp);
  });
  page.addEventListener("change", ({ target }) => {
    if (target.matches("[data-restore]")) running.then(() => restore(target));
  });
};

function stop(text) {
  endProgress();
  notify("failure", text, "bad", { "Try again": () => location.reload() });
}

/** Resolves when Python can answer. */
function runPython() {
  const worker = newWorker();
  showProgress("Starting Python (step 1 of 3)…");
  navigator.serviceWorker.onmessage = ({ data: { root, build }, ports }) => {
    if (root !== ROOT) return;
    if (build === BUILD) worker.postMessage("", [...ports]);
    else location.reload();
  };
  worker.onerror = (error) => stop(explain(error));
  return new Promise((ready) => {
    worker.onmessage = ({ data: { stage, saved, failure } }) => {
      if (stage === "rules") showProgress("Reading the rules (step 2 of 3)…");
      if (stage === "ready") ready();
      if (saved) noteChange();
      if (failure) stop(failure);
    };
  });
}

/** Resolves when this tab's Python can answer, or another tab's, as for a TV window. */
function anyPython(own) {
  const tabs = new BroadcastChannel(`${ROOT} ${BUILD}`);
  tabs.postMessage("anybody?");
  return new Promise((ready) => {
    own.then(ready);
    tabs.onmessage = ({ data }) =>
      data === "here" ? ready() : own.then(() => tabs.postMessage("here"));
  });
}

document.getElementById("pages").addEventListener("shown", remindIfStale);

async function start() {
  localStorage.length; // It throws where storage is forbidden.
  openEarly();
  await install();
  await anyPython(runPython());
}

const running = start();
try {
  await running;
  showProgress("Drawing the page (step 3 of 3)…");
  await openLive();
  endProgress();
} catch (error) {
  stop(explain(error));
}

addEventListener("storage", ({ key, newValue }) => {
  if (key === "theme") document.documentElement.dataset.theme = newValue;
});
