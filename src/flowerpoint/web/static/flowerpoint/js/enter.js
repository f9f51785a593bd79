// Posts the token from the link's fragment, and keeps it out of the browser's history.
function enter() {
  const token = location.hash.slice(1);
  if (!token) return;
  const form = document.querySelector("form");
  history.replaceState(null, "", location.pathname);
  form.elements.token.value = decodeURIComponent(token);
  form.hidden = true;
  form.submit();
}

addEventListener("hashchange", enter);
enter();
