// Offers the heroes of this browser for comparing. fight-test.js runs the form.

import { all } from "./dom.js";
import { draftsFor } from "./drafts.js";
import "./fight-test.js";

for (const [place, select] of all("select[data-game]").entries()) {
  const options = draftsFor(select).map(
    ({ name, caption, form }) => new Option(`${name || "New hero"} · ${caption}`, JSON.stringify(form)),
  );
  const first = select.hasAttribute("data-drafts-first");
  (first ? select.firstElementChild : select.lastElementChild).before(...options);
  select.selectedIndex = Math.min(place, select.length - 1);
}
