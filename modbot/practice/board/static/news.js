// Shows new posts as they come, but never while the reader is writing or reading further up.
const news = document.getElementById("news");
const draft = document.querySelector("textarea");

async function look() {
  const { topic, last, locked, follow } = news.dataset;
  const now = await (await fetch(`news.php?t=${topic}`)).json();
  if (String(now.last) === last && String(now.locked) === locked) return;

  const newest = `viewtopic.php?p=${now.last}&seen=${last}#p${now.last}`;
  const writing = draft && (draft.value || draft === document.activeElement);
  const atEnd = innerHeight + scrollY > document.body.scrollHeight - 500;
  news.querySelector("a").href = newest;
  news.hidden = false;
  if (follow !== "true" || writing || !atEnd) return;
  if (location.href.endsWith(newest)) location.reload();
  else location.assign(newest);
}

// A failed look means that the game is over and the board has gone.
const timer = setInterval(() => look().catch(() => clearInterval(timer)), 2000);
