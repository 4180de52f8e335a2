// Pieces travel, the die rolls, and a win gets confetti. The page is right without any of it.

const DIE_MS = 650;
const GLIDE_MS = 450;
const CONFETTI = ["#ffc93c", "#ff6eb0", "#5fe0de", "#6fe0a0", "#fff9eb"];
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const pieces = () => [...document.querySelectorAll("[data-piece]")];
const travels = new Map();

// Where each piece is: on a track in the board's own units, and on a staircase in pixels.
export function places() {
  const stage = document.querySelector(".stage").getBoundingClientRect();
  return new Map(pieces().map((piece) => {
    if (piece.dataset.at) return [piece.dataset.piece, piece.dataset.at.split(" ").map(Number)];
    const box = piece.getBoundingClientRect();
    return [piece.dataset.piece, [box.x + box.width / 2 - stage.x, box.y - stage.y]];
  }));
}

function rollDie(faces) {
  const die = document.getElementById("die");
  if (!die || !faces.length) return 0;
  const text = die.querySelector("text");
  die.getAnimations().forEach((old) => old.cancel());
  text.textContent = faces.at(-1).value;
  if (calm.matches) {
    die.animate({ opacity: [1, 1] }, 1500);
    return 0;
  }
  die.animate([
    { opacity: 0, transform: "translate(-170%, -90%) rotate(-520deg) scale(.4)", easing: "ease-out" },
    { opacity: 1, transform: "scale(1.12)", offset: 0.26 },
    { opacity: 1, transform: "none", offset: 0.32 },
    { opacity: 1, transform: "none", offset: 0.6 },
    { opacity: 0, transform: "scale(.7)", offset: 0.72 },
    { opacity: 0 },
  ], 2200);
  text.animate({ opacity: [0, 0, 1] }, DIE_MS * 0.8);
  return DIE_MS;
}

function travel(piece, from, to, trails, delay) {
  const key = piece.dataset.piece;
  if (!piece.dataset.at) {
    const start = `translate(${from[0] - to[0]}px, ${from[1] - to[1]}px)`;
    piece.animate({ transform: [start, "none"], zIndex: [2, 2] }, { duration: GLIDE_MS, easing: "ease-in-out" });
    return GLIDE_MS;
  }
  // A piece that is still on its way goes on from where that ends.
  const before = travels.get(key);
  const timing = before?.playState === "running" && before.effect.getComputedTiming();
  delay = Math.max(delay, timing ? timing.endTime - before.currentTime : 0);
  const way = [from, ...trails.flatMap((trail) => trail.way)];
  if (String(way.at(-1)) !== String(to)) way.push(to);
  const duration = trails.reduce((sum, trail) => sum + trail.way.length * trail.pace * 1000, 0) || GLIDE_MS;
  const frames = way.map(([x, y]) => ({ transform: `translate(${x}px, ${y}px)`, easing: "ease-in-out" }));
  travels.set(key, piece.animate(frames, { duration, delay, fill: timing ? "none" : "backwards" }));
  return delay + duration;
}

function celebrate(delay) {
  const stage = document.querySelector(".stage").getBoundingClientRect();
  for (let number = 0; number < 70; number++) {
    const scrap = document.body.appendChild(Object.assign(document.createElement("i"), { className: "confetti" }));
    Object.assign(scrap.style, { background: CONFETTI[number % CONFETTI.length], left: `${stage.x + Math.random() * stage.width}px` });
    const end = `translate(${Math.random() * 160 - 80}px, 105vh) rotate(${Math.random() * 1400}deg)`;
    const timing = { duration: 2000 + Math.random() * 1500, delay: delay + Math.random() * 700, easing: "ease-in" };
    scrap.animate({ transform: ["none", end] }, timing).onfinish = () => scrap.remove();
  }
}

// Call once the page shows the new state. Returns the seconds until all is at rest.
export function move(before, motions) {
  if (document.hidden) return 0;
  const delay = rollDie(motions.filter((motion) => motion.cue === "die"));
  if (calm.matches) return 0;
  const after = places();
  let rest = delay;
  for (const piece of pieces()) {
    const key = piece.dataset.piece, from = before.get(key), to = after.get(key);
    const trails = motions.filter((motion) => motion.way && motion.key === key);
    if (from && (trails.length || Math.hypot(from[0] - to[0], from[1] - to[1]) > 1)) {
      rest = Math.max(rest, travel(piece, from, to, trails, delay));
    }
  }
  if (motions.some((motion) => motion.cue === "win")) celebrate(rest);
  return rest / 1000;
}
