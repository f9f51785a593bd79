// A field's helper, the workshop, opens in a tab of its own and sends its Technique back.

import { byId, on, randomId } from "./dom.js";

const table = location.pathname.match(/^\/t\/([^/]+)/)?.[1];
const asked = new Map();
on("click", "[data-helper]", (link) => {
  const token = randomId();
  const workshop = new URL(link.href);
  asked.set(token, link.dataset.helper);
  workshop.searchParams.set("traits", byId(link.dataset.helper).value);
  if (table) workshop.searchParams.set("table", table);
  workshop.searchParams.set("for", token);
  link.href = workshop;
});
new BroadcastChannel("helper").addEventListener("message", ({ data }) => {
  const field = byId(asked.get(data.for));
  if (!field) return;
  field.value = data.text;
  field.dispatchEvent(new Event("change", { bubbles: true }));
});
