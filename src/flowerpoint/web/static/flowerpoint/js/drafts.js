// Characters built without a table, kept in this browser.

const PREFIX = "character:";

export const readDraft = (id) => JSON.parse(localStorage.getItem(PREFIX + id));
export const writeDraft = (id, draft) => localStorage.setItem(PREFIX + id, JSON.stringify(draft));
export const deleteDraft = (id) => localStorage.removeItem(PREFIX + id);
export const draftIds = () => Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).map((key) => key.slice(PREFIX.length));
