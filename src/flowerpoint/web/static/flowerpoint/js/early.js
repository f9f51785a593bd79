// On a slow link a page shows before its modules run. This plain script holds what is entered or
// pressed meanwhile, and lets it happen once they listen. Without them a form would be sent to the
// wrong place, and nothing would ask before deleting.
{
  const held = [];
  const loading = new AbortController();
  const PRESSES = {
    click: ({ target }) => target.closest("button:not([data-theme-switch])"),
    keydown: ({ key, target }) => key === "Enter" && target.matches("input:not([type=file])"),
  };

  function hold(event) {
    const isPress = PRESSES[event.type];
    if (isPress && !isPress(event)) return;
    if (isPress) event.preventDefault();
    event.stopPropagation();
    held.push([event, event.target]);
  }

  for (const type of ["input", "change", ...Object.keys(PRESSES)]) {
    addEventListener(type, hold, { capture: true, signal: loading.signal });
  }
  // On the window, so that it comes after htmx, which starts when the document hears this.
  addEventListener("DOMContentLoaded", () => {
    loading.abort();
    for (const [event, target] of held) {
      const goesOn = target.dispatchEvent(new event.constructor(event.type, event));
      if (goesOn && event.type === "keydown") target.form?.requestSubmit();
    }
  });
}
