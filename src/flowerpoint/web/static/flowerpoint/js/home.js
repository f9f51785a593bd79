// The home page: this browser's characters, and the host key.

import { byId, on } from "./dom.js";
import { deleteDraft, listDrafts } from "./drafts.js";

listDrafts(byId("drafts"), ({ id }, ticket) => {
  deleteDraft(id);
  ticket.remove();
  byId("drafts").hidden = !byId("drafts").querySelector("li");
});

on("formdata", "[data-hosting]", (_, { formData }) =>
  formData.set("host_key", byId("host-key")?.value ?? ""),
);
on("change", "#campaign", (input) => input.files.length && input.form.requestSubmit());
