"use strict";
// Every page works without scripts, but for copying, keeping current and a day's earlier tallies.
// Parts of a page come and go, so events are heard on the document.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const target = event.target.closest?.(selector);
    if (target) handle(target, event);
  });
}

// Now, and whenever the page has been updated in place.
function whenDrawn(arrange) {
  document.addEventListener("drawn", arrange);
  arrange();
}

document.documentElement.classList.add("scripted");

on("click", "[data-copy]", async (button) => {
  const source = document.getElementById(button.dataset.copy);
  source.select();
  // The clipboard's own interface exists only on HTTPS and on this computer.
  const copied = await (navigator.clipboard?.writeText(source.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  button.textContent = copied ? "Copied" : "Selected: now copy it";
  button.dataset.keep = "";
});

// A sheet that was downloaded before a deadline cannot end the phase. An age needs no shared clock.
on("submit", "form:has([data-dated])", (form) => {
  const [file] = form.querySelector("[data-dated]").files;
  form.elements.age.value = Math.max(Math.round((Date.now() - file.lastModified) / 1000), 0);
});

function search() {
  for (const box of all("[data-search]")) {
    const words = box.value.toLowerCase().split(/\s+/);
    const holds = (element) => words.every((word) => element.textContent.toLowerCase().includes(word));
    const list = document.getElementById(box.dataset.search);
    for (const entry of list.children) {
      entry.hidden = !holds(entry);
      entry.classList.toggle("first", holds(entry.querySelector("b")));
    }
  }
}
on("input", "[data-search]", search);
whenDrawn(search);

// A browser never sends what follows the #, so a login link leaves its token in no server's log.
for (const form of all("[data-login]")) {
  const logIn = () => {
    if (location.hash.length < 20) return;
    form.elements.token.value = decodeURIComponent(location.hash.slice(1));
    history.replaceState(null, "", location.pathname + location.search);
    form.submit();
  };
  addEventListener("hashchange", logIn);
  logIn();
}
