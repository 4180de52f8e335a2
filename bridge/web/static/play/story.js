// Shows what has happened at a seat, one thing after another: pieces and moments, and then the words.
import { morph } from "./morph.js";
import { CUES, glide, places, travel } from "./motion.js";
import { sound } from "./sound.js";

const $ = (id) => document.getElementById(id);
const HURRIED = 3;
const MOMENT_SECONDS = 3;
// Lines are told together up to this many characters. More wait until those have been read.
const AT_ONCE = 200;
const EARLIER_LINES = 12;
const SMALLEST_TYPE = 0.7;

let speed = 1, waitEnds = 0, skip = () => {};
// By a line's number: its length, and when it will have been read.
const reading = new Map();

export const tempo = {
  hurry() {
    if (speed >= HURRIED) return;
    speed = HURRIED;
    keepPace();
    if (waitEnds > performance.now()) setTimeout(skip, (waitEnds - performance.now()) / speed);
  },
  relax: () => (speed = 1),
  rush() {
    speed = Infinity;
    for (const animation of moving()) animation.finish();
    skip();
  },
};

// Those that scripts have begun, and not the style sheet.
const moving = () => document.querySelector(".stage").getAnimations({ subtree: true }).filter((it) => it.constructor === Animation);
const keepPace = () => moving().forEach((animation) => (animation.playbackRate = speed));

async function wait(ms) {
  if (!(ms / speed > 0)) return;
  keepPace();
  waitEnds = performance.now() + ms / speed;
  await new Promise((wake) => setTimeout((skip = wake), ms / speed));
}

// Shrinks the dock's type until all of it is on the screen.
function fit() {
  const dock = document.querySelector(".dock");
  for (let scale = 1; scale > SMALLEST_TYPE - 0.01; scale -= 0.05) {
    dock.style.setProperty("--fit", scale);
    const isInside = dock.lastElementChild.getBoundingClientRect().bottom <= dock.getBoundingClientRect().bottom + 1;
    if (isInside && $("page").scrollHeight <= $("page").clientHeight) break;
  }
}

const numberOf = (line) => Number(line.dataset.key);
const unread = () => [...reading].filter(([, line]) => line.until > performance.now());

// Fills the feed from a log, up to a line. The last public line stays whatever is told in private.
export function tell(log, last = Infinity) {
  const lines = [...log.children].filter((line) => numberOf(line) <= last).reverse();
  const move = lines.findLast((line) => !line.matches(".private")), fresh = new Map(unread());
  const isTold = (line, place) => line === move || place === lines.length - 1 || fresh.has(numberOf(line));
  const html = (some) => some.map((line) => line.outerHTML).join("");
  morph($("told"), html(lines.filter(isTold)));
  morph($("earlier"), html(lines.filter((line, place) => !isTold(line, place)).slice(-EARLIER_LINES)));
}

async function say(log, number) {
  const length = log.querySelector(`[data-key="${number}"]`).textContent.length;
  for (const [old, { until }] of reading) {
    const isCrowded = unread().reduce((sum, [, line]) => sum + line.length, length) > AT_ONCE;
    if (isCrowded) await wait(until - performance.now());
    if (isCrowded || until <= performance.now()) reading.delete(old);
  }
  reading.set(number, { length, until: performance.now() + Math.min(4500, 700 + 20 * length) });
  tell(log, number);
}

async function showMoment(html) {
  $("moment").innerHTML = html;
  $("moment").onclick = () => skip();
  await wait(1000 * ($("moment").firstElementChild?.dataset.seconds ?? MOMENT_SECONDS));
  $("moment").replaceChildren();
}

async function play(step, after) {
  if (speed === Infinity) return;
  sound(step.sound);
  await wait(step.way ? travel(step) : CUES[step.cue]?.(step, after));
  if (step.html?.trim()) await showMoment(step.html);
}

// `next` is the page as it will be. Its board is put in before the last move is told, and no more of it.
export async function perform(steps, next) {
  // A winner's card is drawn while the piece still walks.
  const card = next.querySelector("#ending img");
  if (card && !$("ending")) new Image().src = card.getAttribute("src");
  const lastSeen = steps.findLastIndex((step) => !step.line);
  for (const [place, step] of steps.entries()) {
    if (step.line) await say(next.querySelector("#log"), step.line);
    else await play(step, steps.slice(place + 1));
    if (place === lastSeen) {
      const before = places();
      morph(document.querySelector(".stage"), next.querySelector(".stage").innerHTML);
      await wait(glide(before));
    }
  }
}

if ($("told")) {
  const changes = new MutationObserver((records) => records.some(({ target }) => target.id !== "clock") && fit());
  changes.observe(document.querySelector(".dock"), { subtree: true, childList: true, characterData: true });
  addEventListener("resize", fit);
  document.fonts.addEventListener("loadingdone", fit);
}
