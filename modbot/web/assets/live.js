// A page is updated in place, so that what is typed, chosen, opened or scrolled to stays.

const main = document.querySelector("main");
const trouble = document.getElementById("trouble");
let latest = 0;
let drawnAt = new Date();
let version = null;

function identity(element) {
  const value = element.matches("option, button, [type=radio], [type=checkbox]") ? element.value : "";
  const marks = ["name", "aria-label"].map((name) => element.getAttribute(name));
  return [element.tagName, element.id || element.className, value, ...marks].join("\n");
}

function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "open" || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else old.setAttribute(name, value);
  }
}

function morph(old, fresh) {
  if (old.matches("[data-keep]")) return;
  if (old.matches("template")) old.content.replaceChildren(fresh.content);
  copyAttributes(old, fresh);
  if (old.innerHTML === fresh.innerHTML || old.matches("template")) return;
  const spare = new Map();
  for (const child of old.children) spare.set(identity(child), [...(spare.get(identity(child)) ?? []), child]);
  const wanted = [...fresh.childNodes].map((child) => {
    const kept = child instanceof Element && spare.get(identity(child))?.shift();
    if (kept) morph(kept, child);
    return kept || child;
  });
  // What stays is not moved, as that would take the focus from it.
  const staying = new Set(wanted);
  for (const child of [...old.childNodes]) if (!staying.has(child)) child.remove();
  let next = old.firstChild;
  for (const child of wanted) {
    if (child === next) next = next.nextSibling;
    else old.insertBefore(child, next);
  }
}

function complain(why) {
  const time = drawnAt.toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  trouble.textContent = `${why} This page is as it was at ${time}.`;
  trouble.hidden = false;
}

function draw(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  morph(main, page.querySelector("main"));
  document.title = page.title;
  document.dispatchEvent(new Event("drawn"));
}

// With a body, it is a form's. An answer that a later request has overtaken is dropped.
async function update(body) {
  const turn = ++latest;
  const headers = { "X-Refresh": "1", ...(version && { "If-None-Match": version }) };
  let answer, html;
  try {
    const signal = AbortSignal.timeout(body ? 60_000 : 15_000);
    answer = await fetch(location.href, { method: body ? "POST" : "GET", body, headers, signal });
    html = await answer.text();
  } catch {
    return complain("The bot cannot be reached.");
  }
  if (turn !== latest) return;
  const landed = new URL(answer.url).pathname;
  if (answer.status === 403 || landed === "/login") {
    conceal(Infinity);
    return complain("You have been logged out. Reload to log in again.");
  }
  if (answer.status >= 400) return complain("The bot could not bring this page up to date.");
  if (landed !== location.pathname) return location.assign(answer.url);
  version = answer.headers.get("ETag");
  drawnAt = new Date();
  trouble.hidden = true;
  if (answer.ok) draw(html);
}

// Secrets leave the screen on time even if the bot is out of reach, or the computer has slept.
function conceal(seconds = (new Date() - drawnAt) / 1000) {
  const due = all("[data-secret]").filter((part) => part.dataset.secret <= seconds);
  for (const part of due) part.remove();
  if (due.length && seconds < Infinity) update();
}
setInterval(conceal, 1000);

async function keepCurrent() {
  if (!document.hidden) await update();
  setTimeout(keepCurrent, 1000 * main.dataset.live);
}
if (main.dataset.live) {
  setTimeout(keepCurrent, 1000 * main.dataset.live);
  document.addEventListener("visibilitychange", () => document.hidden || update());
}

let typing;
function look(form) {
  latest++;
  clearTimeout(typing);
  typing = setTimeout(() => update(new URLSearchParams(new FormData(form))), 250);
}
on("input", "[data-watch]", (_, event) => look(event.target.form));

let pressed = Promise.resolve();
on("submit", "form[method=post]", (form, event) => {
  clearTimeout(typing);
  if (event.submitter?.matches("[data-in-place]")) {
    event.preventDefault();
    const body = new URLSearchParams(new FormData(form, event.submitter));
    pressed = pressed.then(() => update(body));
  } else if (main.dataset.live && !trouble.hidden) {
    // The browser's own error page would take the place of what has been typed.
    event.preventDefault();
    fetch(location.href, { method: "HEAD", headers: { "X-Refresh": "1" } }).then(() => {
      trouble.hidden = true;
      form.requestSubmit(event.submitter);
    }, () => complain("The bot cannot be reached, so nothing was sent."));
  } else if (event.submitter?.dataset.busy) {
    event.submitter.textContent = event.submitter.dataset.busy;
    event.submitter.setAttribute("aria-busy", "true");
  }
});

// The bot may run in another zone than its host's.
for (const select of all("[data-own-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if (select.value !== zone && all("option", select).some((option) => option.value === zone)) {
    select.value = zone;
    look(select.form);
  }
}

// Slow work waits until the host has stopped changing things.
let idle;
whenDrawn(() => {
  clearTimeout(idle);
  idle = setTimeout(() => document.querySelector("[data-later]")?.click(), 1500);
});
