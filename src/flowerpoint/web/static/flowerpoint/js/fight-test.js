// "Test this fight": reads the server's stream of progress, and hangs up to cancel.

import { byId, on, shell, toast } from "./dom.js";

let running;

async function* messages(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** Only the first report is scrolled to, as somebody may be reading when it is refined. */
function show(html) {
  const report = byId("fight-report");
  const first = !report.firstElementChild;
  htmx.swap(report, html, { swapStyle: "innerHTML" });
  if (first) report.firstElementChild?.scrollIntoView({ block: "center" });
}

async function test(form, body, signal) {
  const response = await (shell?.fetchAside ?? fetch)(form.action, {
    method: "POST",
    body,
    signal,
    headers: { "HX-Request": "true" },
  });
  if (!response.ok) return toast(await response.text(), "bad");
  for await (const { progress, error, html } of messages(response)) {
    if (progress !== undefined) form.querySelector("progress").value = progress;
    if (error) toast(error, "bad");
    if (html) show(html);
  }
}

on("submit", "[data-fight-test]", async (form, event) => {
  event.preventDefault();
  running?.abort();
  const mine = (running = new AbortController());
  const bar = form.querySelector("[data-running]");
  bar.hidden = false;
  byId("fight-report").replaceChildren();
  try {
    await test(form, new FormData(form, event.submitter), mine.signal);
  } catch {
    if (!mine.signal.aborted) toast("The test was cut short. Try again.", "bad");
  }
  if (running !== mine) return;
  bar.hidden = true;
  byId("fight-report")?.querySelector("[data-unfinished]")?.remove();
});

on("click", "[data-fight-test] [data-cancel]", () => running?.abort());
document.addEventListener("close", () => running?.abort(), { capture: true });
// On the site, the worker that plays the fights would outlive this page.
addEventListener("pagehide", () => running?.abort());
