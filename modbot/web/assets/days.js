// The public page: one day at a time, and its tally at any point.

const days = () => all("[data-day]");
// What the reader has turned to. The rest follows the game.
const chosenSteps = new Map();
let chosenDay = location.hash.slice(1);

function showStep(day, index) {
  const step = all("template", day).at(index);
  const slider = day.querySelector("[type=range]");
  day.querySelector("[data-tally]").replaceChildren(step.content.cloneNode(true));
  slider.value = index < 0 ? slider.max : index;
  slider.setAttribute("aria-valuetext", step.content.firstElementChild.textContent.trim());
  for (const cursor of all(".cursor", day)) {
    cursor.setAttribute("x1", step.dataset.place);
    cursor.setAttribute("x2", step.dataset.place);
  }
}

function showDays() {
  const shown = days().find((day) => day.id === chosenDay) ?? days().at(-1);
  if (!shown) return;
  for (const day of days()) day.hidden = day !== shown;
  for (const tab of all("[data-days] a")) tab.ariaCurrent = tab.hash === `#${shown.id}` ? "true" : null;
  showStep(shown, chosenSteps.get(shown.id) ?? -1);
}

function turnTo(day, index, found = "") {
  chosenDay = day.id;
  if (index < all("template", day).length - 1) chosenSteps.set(day.id, index);
  else chosenSteps.delete(day.id);
  for (const note of all("[data-found]")) note.textContent = day.contains(note) ? found : "";
  showDays();
}

// Other numbers are in a link too: a page's, or on Discourse a post's place in its topic.
function idIn(text, posts) {
  if (/^(?:post)?\s*#?\s*p?\d+$/.test(text)) return text.match(/\d+/)[0];
  const lettered = text.replace(/[?#].*/, "").match(/(?:^|t1_|\/comments\/\w+\/[^/]*\/)(\w{4,12})\/?$/);
  if (lettered && posts.some((post) => /[a-z]/.test(post))) return lettered[1];
  return [...text.matchAll(/\b(?:p|pid|posts?|msg|(?:find)?comment)[-=_/]?(\d+)(?!\w)/g)].at(-1)?.[1];
}

// Returns why not, if the post cannot be found.
function findPost(text, listed) {
  const [posts, numbers] = [0, 1].map((part) => listed.map((entry) => entry.split("#")[part]));
  const id = idIn(text, posts);
  if (!id) return "That holds no post's id. Give the id, or a link to the post itself.";
  // Where a forum shows no numbers, its posts are counted from 1.
  const numbered = numbers.some(Boolean) ? numbers.lastIndexOf(id) : Number(id) - 1;
  const asShown = text.startsWith("#") && numbers.includes(id);
  const byNumber = asShown || !(posts.includes(id) || text.includes("/"));
  const place = byNumber ? numbered : posts.indexOf(id);
  if (!posts[place]) return `The thread has no post ${id}, as far as the bot has read it.`;
  // A part that the forum merged into post 12 is called 12.2. Ids rise, which places a deleted post.
  const placeOf = (post) => {
    const known = posts.indexOf(post.split(".")[0]);
    return known >= 0 ? known : posts.findLastIndex((each) => parseInt(each, 36) < parseInt(post, 36)) + 0.5;
  };
  const steps = days().flatMap((day) => all("template", day).map((step, index) => ({ day, index, ...step.dataset })));
  // What the host or the clock did comes between two posts.
  const reached = ({ after, own }) => !after || placeOf(after) < place || (own && placeOf(after) === place);
  const { day, index } = steps.findLast(reached) ?? steps[0];
  const named = byNumber ? `number ${id} in the thread, whose id is ${posts[place]}` : id;
  turnTo(day, index, `This is the tally as of post ${named}.`);
  day.querySelector("[data-found]").parentElement.scrollIntoView({ block: "nearest" });
  return "";
}

on("submit", "[data-find]", (form, event) => {
  event.preventDefault();
  const text = form.elements.post.value.trim().toLowerCase();
  form.querySelector("output").value = findPost(text, form.dataset.find.split(" "));
});
on("input", "[data-day] [type=range]", (slider) => turnTo(slider.closest("[data-day]"), slider.valueAsNumber));
on("click", "[data-move]", (button) => {
  const slider = button.parentElement.querySelector("[type=range]");
  slider.stepUp(Number(button.dataset.move));
  turnTo(button.closest("[data-day]"), slider.valueAsNumber);
});
on("click", "[data-days] a", (tab, event) => {
  event.preventDefault();
  history.replaceState(null, "", tab.hash);
  dispatchEvent(new Event("hashchange"));
});
addEventListener("hashchange", () => {
  chosenDay = location.hash.slice(1);
  showDays();
});
whenDrawn(showDays);
