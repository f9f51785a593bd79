// The home page: this browser's characters, and the host key.

import { byId, on } from "./dom.js";
import { deleteDraft, draftIds, readDraft } from "./drafts.js";

const drafts = byId("drafts");

for (const id of draftIds()) {
  const { name, caption, address } = readDraft(id);
  const ticket = drafts.querySelector("template").content.firstElementChild.cloneNode(true);
  ticket.querySelector("a").href = address;
  ticket.querySelector("b").textContent = name || "A new hero";
  ticket.querySelector("small").textContent = caption;
  ticket.querySelector("button").addEventListener("click", () => {
    deleteDraft(id);
    ticket.remove();
  });
  drafts.querySelector("ul").append(ticket);
  drafts.hidden = false;
}

on("formdata", "[data-hosting]", (_, { formData }) => formData.set("host_key", byId("host-key")?.value ?? ""));
