// Printed from a browser's menu, a frame is cut off after one sheet. So the tab prints a copy of it.

function copyOf({ media, cssRules }) {
  const sheet = new CSSStyleSheet({ media: media.mediaText });
  sheet.replaceSync([...cssRules].map(({ cssText }) => cssText).join("\n"));
  return sheet;
}

function clear() {
  document.getElementById("printed")?.remove();
  document.adoptedStyleSheets = [];
  document.body.className = "";
}

addEventListener("beforeprint", () => {
  clear();
  const page = document.querySelector("iframe.shown")?.contentDocument;
  if (!page) return;
  const copy = Object.assign(document.createElement("div"), { id: "printed" });
  copy.append(...document.importNode(page.body, true).childNodes);
  document.adoptedStyleSheets = [...page.styleSheets].map(copyOf);
  document.body.className = page.body.className;
  document.body.append(copy);
});

addEventListener("afterprint", clear);
