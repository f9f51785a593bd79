// Updates an element in place, so that typing, focus, scrolling and open folds all survive.
// Only attributes are copied, and a browser ignores those on a control that its user has changed.

const isOurs = (name) => name === "open" || name.startsWith("data-js-");

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isOurs(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isOurs(name)) old.setAttribute(name, value);
  }
  if (!old.hasAttribute("data-keep")) morphChildren(old, fresh);
}

const identity = (node) => `${node.nodeName} ${node.getAttribute?.("id") ?? ""} ${node.getAttribute?.("name") ?? ""}`;

function morphChildren(parent, fresh) {
  const spare = Map.groupBy(parent.childNodes, identity);
  const pairs = [...fresh.childNodes].map((node) => [spare.get(identity(node))?.shift(), node]);
  for (const node of [...spare.values()].flat()) node.remove();
  let place = parent.firstChild;
  for (const [old, node] of pairs) {
    if (old) morph(old, node);
    // Moving an element would take its focus away, so the others move around that one.
    if (old === place || old?.contains(document.activeElement)) place = old.nextSibling;
    else parent.insertBefore(old ?? node, place);
  }
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    morph(target, fragment.firstElementChild);
    target.dispatchEvent(new Event("morphed", { bubbles: true }));
    return [target];
  },
});
