// Keeps the strip under the header current: the phase, the time left, and unread messages.
const strip = document.getElementById("guide");
const clock = document.getElementById("left");
let due = null;

function count() {
  const left = due === null ? null : Math.max(0, Math.round((due - Date.now()) / 1000));
  clock.textContent = left === null ? "" : `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")} left`;
}

async function refresh() {
  const now = await (await fetch("guide.php")).json();
  const button = strip.querySelector("button");
  strip.querySelector("b").textContent = now.headline;
  document.getElementById("advice").textContent = now.advice;
  document.getElementById("to-host").hidden = !now.writes_to_host;
  document.getElementById("unread").textContent = now.unread || "";
  button.textContent = now.button;
  button.hidden = !now.button;
  button.disabled = now.pressed;
  due = now.left === null ? null : Date.now() + now.left * 1000;
  count();
}

function gone() {
  clearInterval(watch);
  document.getElementById("advice").textContent = "The practice board has closed.";
  strip.querySelector("button").hidden = true;
}

strip.addEventListener("submit", (event) => {
  event.preventDefault();
  fetch("guide.php", { method: "POST", body: new FormData(strip) }).then(refresh).catch(gone);
});
const watch = setInterval(() => refresh().catch(gone), 1000);
refresh().catch(gone);
