// Playing on the staircase. The bridge lists each legal move as the things to click in turn.
// This keeps what has been clicked so far, lights what may follow, and gives the last its command.

let picked = [], asked;

const things = () => [...document.querySelectorAll("[data-thing]")];
const begins = (clicks, start) => start.every((thing, place) => clicks[place] === thing);

function offered() {
  const { ways = "[]", guides = "{}", question } = document.querySelector("[data-ways]")?.dataset ?? {};
  return { ways: JSON.parse(ways), guides: JSON.parse(guides), question };
}

function light() {
  const { ways, guides, question } = offered();
  // A guide takes the question's place, so it must not outlast that question.
  if (question !== asked || !(picked.join(" ") in guides)) picked = [];
  asked = question;
  const open = ways.filter(([clicks]) => begins(clicks, picked));
  for (const node of things()) {
    const { thing } = node.dataset, isPicked = picked.includes(thing);
    const [clicks, action] = open.find(([clicks]) => clicks[picked.length] === thing) ?? [];
    const isLive = Boolean(clicks) || isPicked || thing in guides;
    node.classList.toggle("can", Boolean(clicks));
    node.classList.toggle("picked", isPicked);
    node.setAttribute("aria-disabled", !isLive);
    if (thing in guides) node.setAttribute("aria-pressed", isPicked);
    // One free spot stands for its level.
    node.tabIndex = isLive && !node.hasAttribute("aria-hidden") ? 0 : -1;
    if (clicks?.length === picked.length + 1) Object.assign(node.dataset, { do: action, question });
    else delete node.dataset.do;
  }
  const guide = document.getElementById("guide"), text = guides[picked.join(" ")] ?? "";
  if (guide && guide.textContent !== text) guide.textContent = text;
}

const lit = () => things().filter((node) => node.matches(".can:not([aria-hidden])"));
const litOnBoard = () => lit().filter((node) => node.closest(".stairs"));

document.addEventListener("click", (event) => {
  const node = event.target.closest("[data-thing]"), thing = node?.dataset.thing;
  const isNext = node?.matches(".can");
  // The page's own script has sent that move, unless the page is behind the game.
  if (node?.dataset.do) picked = node.closest(".stale") ? picked : [];
  else if (picked.includes(thing)) picked = picked.slice(0, picked.indexOf(thing));
  else picked = isNext ? [...picked, thing] : thing ? [thing] : [];
  light();
  // A click without a pointer came from the keyboard, which goes on to the next step.
  if (picked.length && !event.detail) litOnBoard()[0]?.focus();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && picked.length) {
    const last = things().find((node) => node.dataset.thing === picked[0]);
    picked = [];
    light();
    last?.focus();
  }
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key], nodes = lit();
  if (!step || !nodes.length || !event.target.matches("body, #now, [data-thing]")) return;
  event.preventDefault();
  const place = nodes.indexOf(event.target);
  nodes.at(place < 0 ? 0 : (place + step) % nodes.length).focus();
});

document.addEventListener("shown", light);
light();
