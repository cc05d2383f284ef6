"use strict";
// Every page works without this, but for copying and for going back through a day's tallies.

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const days = all("[data-day]");

function showDay(day) {
  for (const each of days) each.hidden = each !== day;
  for (const tab of all("[data-days] a")) {
    if (tab.hash === `#${day.id}`) tab.setAttribute("aria-current", "true");
    else tab.removeAttribute("aria-current");
  }
}

function showStep(day, index) {
  const step = all("template", day)[index];
  const slider = day.querySelector("[type=range]");
  day.querySelector("[data-tally]").replaceChildren(step.content.cloneNode(true));
  slider.value = index;
  slider.setAttribute("aria-valuetext", step.content.firstElementChild.textContent.trim());
  for (const cursor of all(".cursor", day)) {
    cursor.setAttribute("x1", step.dataset.place);
    cursor.setAttribute("x2", step.dataset.place);
  }
}

// Ids rise through a thread. Base 36 orders Reddit's as well as decimal ones; 12.2 follows 12.
function rank(id) {
  const [post, part] = id.replace(/^t1_/, "").split(".");
  return parseInt(post, 36) + (part ?? 0) / 1000;
}

function idIn(text, lettered) {
  // Other numbers end a link too: a page's, or on Discourse a post's place in its topic.
  const numbered = /(?:^|\b(?:p|pid|posts?|msg|(?:find)?comment)[-=_/ ]?)(\d+(?:\.\d+)?)\/?$/;
  const pattern = lettered ? /([0-9a-z]{4,})\/?(?:\?.*)?$/ : numbered;
  return text.trim().toLowerCase().match(pattern)?.[1];
}

function findPost(form) {
  const steps = days.flatMap((day) => all("template", day).map((step, index) => ({ day, index, ...step.dataset })));
  const id = idIn(form.elements.post.value, steps.some((step) => /[a-z]/.test(step.after)));
  const said = form.querySelector("output");
  if (!id) {
    said.value = "That holds no post's id. Give the id, or a link to the post itself.";
    return;
  }
  // What the host or the clock did comes between two posts.
  const reached = (step) => !step.after || rank(step.after) < rank(id) || (step.own && rank(step.after) === rank(id));
  const step = steps.findLast(reached) ?? steps[0];
  showDay(step.day);
  showStep(step.day, step.index);
  said.value = `This is the tally as of post ${id}.`;
}

function followAddress() {
  const day = days.find((each) => `#${each.id}` === location.hash);
  if (day) showDay(day);
}

async function copy(button) {
  const source = document.getElementById(button.dataset.copy);
  source.select();
  // The clipboard's own interface exists only on HTTPS and on this computer.
  const copied = await (navigator.clipboard?.writeText(source.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  button.textContent = copied ? "Copied" : "Selected: now copy it";
}

for (const part of all("[data-scripted]")) part.hidden = false;
for (const button of all("[data-copy]")) button.addEventListener("click", () => copy(button));

for (const day of days) {
  const slider = day.querySelector("[type=range]");
  const forget = () => { document.querySelector("[data-find] output").value = ""; };
  slider.addEventListener("input", () => { showStep(day, slider.valueAsNumber); forget(); });
  for (const button of all("[data-move]", day)) {
    button.addEventListener("click", () => {
      slider.stepUp(Number(button.dataset.move));
      slider.dispatchEvent(new Event("input"));
    });
  }
  showStep(day, Number(slider.max));
}

if (days.length) {
  showDay(days.at(-1));
  followAddress();
  addEventListener("hashchange", followAddress);
  for (const tab of all("[data-days] a")) {
    tab.addEventListener("click", (event) => {
      event.preventDefault();
      history.replaceState(null, "", tab.hash);
      followAddress();
    });
  }
  document.querySelector("[data-find]").addEventListener("submit", (event) => {
    event.preventDefault();
    findPost(event.target);
  });
}

// Secrets that are left on the screen are covered again, unless that would lose some typing.
for (const notice of all("[data-expires]")) {
  const timer = setTimeout(() => location.replace(location.pathname), 1000 * notice.dataset.expires + 1000);
  addEventListener("input", () => clearTimeout(timer));
}

// A browser never sends what follows the #, so a login link leaves its token in no server's log.
for (const form of all("[data-login]")) {
  const logIn = () => {
    if (location.hash.length < 20) return;
    form.elements.token.value = decodeURIComponent(location.hash.slice(1));
    history.replaceState(null, "", location.pathname);
    form.submit();
  };
  addEventListener("hashchange", logIn);
  logIn();
}
