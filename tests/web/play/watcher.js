// Plays a seat to the game's end, by clicks on what is in view, and notes what a reader could see.
// The waits of story.js pass at once, on a clock that is moved on by as much.

const seen = (window.seen = { lines: [], faults: [], questions: 0, cues: [], sounds: 0, ended: false });
const now = performance.now.bind(performance), later = setTimeout.bind(window), animate = Element.prototype.animate;
const all = (selector) => [...document.querySelectorAll(selector)];
let skipped = 0, arrives = 0, seed = 1, answered = "";

performance.now = () => now() + skipped;
window.setTimeout = (work, ms) => {
  if (!new Error().stack.includes("story.js")) return later(work, ms);
  if (seen.frozen) return 0;
  look();
  skipped += ms;
  return later(work);
};
const finish = (animation) => animation.effect.getTiming().iterations === 1 && animation.finish();

Element.prototype.animate = function (frames, timing) {
  if (this.matches(".token") && frames.length > 2) arrives = performance.now() + timing;
  if (this.matches("#effects svg")) note(seen.cues, this.getAttribute("class"));
  seen.moved ||= JSON.stringify(frames).includes("transform");
  return animate.call(this, frames, timing);
};
AudioBufferSourceNode.prototype.start = () => seen.sounds++;

const note = (list, what) => list.includes(what) || list.push(what);
const fault = (what, element) => note(seen.faults, `${what}: ${element.textContent.trim().slice(0, 90) || element.className}`);

function isInView(element) {
  const box = element.getBoundingClientRect();
  let { left, top, right, bottom } = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  for (let outer = element.parentElement; outer; outer = outer.parentElement) {
    if (getComputedStyle(outer).overflowY === "visible") continue;
    const frame = outer.getBoundingClientRect();
    [left, top] = [Math.max(left, frame.left), Math.max(top, frame.top)];
    [right, bottom] = [Math.min(right, frame.right), Math.min(bottom, frame.bottom)];
  }
  const isWhole = box.left > left - 1 && box.top > top - 1 && box.right < right + 1 && box.bottom < bottom + 1;
  return isWhole && box.height > 0 && getComputedStyle(element).visibility === "visible";
}

function isOnTop(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}

function look() {
  document.getAnimations().forEach(finish);
  for (const line of all("#told li:not(.private)")) {
    if (!isInView(line) || !isOnTop(line)) continue;
    if (seen.lines.some(([key]) => key === line.dataset.key)) continue;
    if (performance.now() < arrives - 1) fault("told before its piece arrived", line);
    seen.lines.push([line.dataset.key, line.textContent]);
  }
  for (const won of all(".won")) if (performance.now() < arrives - 1) fault("won while walking", won);
  for (const moment of all("#moment > *")) isInView(moment) ? note(seen.cues, "moment") : fault("moment cut off", moment);
}

function pick(choices) {
  seed = (seed * 48271) % 2147483647;
  return choices[seed % choices.length];
}

const offered = () => all("#step button, .now:not(:has(#step > *)) #question button, .stairs .can, .hand .can");

const asked = () => all("#question, #step button, [data-ways]").map(({ dataset }) => dataset.key + dataset.ways).join();

function check() {
  look();
  const clock = all("#clock:not([hidden])");
  const wanted = ".track, .stairs, .stairs [data-piece], #told li, #now, #question p, #pause, #ending :is(img, li, tr)";
  for (const part of [...all(wanted), ...clock, ...offered()]) if (!isInView(part)) fault("out of view", part);
  for (const part of [...clock, ...offered()]) if (!isOnTop(part)) fault("covered", part);
  for (const part of all("html, #page")) if (part.scrollHeight > innerHeight) fault("scrolls", all("#now")[0]);
  seen.questions++;
}

function act() {
  if (!all("#page:not(.stale)").length) return;
  seen.ended = all("#ending[open]").length > 0 && !all("#question").length;
  if (!all("#question").length || asked() === answered) return;
  all("dialog[open]:not(#ending) > .close").forEach((button) => button.click());
  check();
  if (!all("#clock:not([hidden])").length) fault("no clock", all("#now")[0]);
  answer();
}

function answer() {
  skipped += 500;
  for (let clicks = 0, button; clicks < 4 && !button?.dataset.do; clicks++) {
    button = pick(offered().filter((it) => it.dataset.do !== "ask"));
    button?.click();
  }
}

// An answer counts once the page has sent it. It drops a click while the last is on its way.
const send = fetch.bind(window);
window.fetch = (url, options) => {
  if (url.endsWith("/do")) answered = asked();
  return send(url, options);
};
addEventListener("error", ({ message }) => note(seen.faults, message));
addEventListener("unhandledrejection", ({ reason }) => note(seen.faults, String(reason)));
addEventListener("securitypolicyviolation", ({ blockedURI }) => note(seen.faults, `blocked: ${blockedURI}`));
document.addEventListener("shown", () => later(look));
Object.assign(window, { check, answer, play: () => setInterval(act, 15) });
