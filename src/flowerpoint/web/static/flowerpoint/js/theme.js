// Light or dark, as chosen in this browser. A plain script, so that it runs before the first paint.
{
  const root = document.documentElement;
  if (localStorage.theme) root.dataset.theme = localStorage.theme;

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("[data-theme-switch]")) return;
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    localStorage.theme = root.dataset.theme =
      (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  });
}
