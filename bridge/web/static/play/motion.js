// What moves on the board. Each function starts its motion, and returns the milliseconds to give it.

const GLIDE_MS = 450;
const CONFETTI = ["#ffc93c", "#ff6eb0", "#5fe0de", "#6fe0a0", "#fff9eb"];
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const stage = () => document.querySelector(".stage");
const pieces = () => [...document.querySelectorAll("[data-piece]")];
const pieceOf = (key) => pieces().find((piece) => piece.dataset.piece === key);
const spotOf = (piece) => piece.dataset.at.split(" ").map(Number);
const frameAt = ([x, y]) => ({ transform: `translate(${x}px, ${y}px)`, easing: "ease-in-out" });

// In pixels from the stage's corner.
function centreOf(element) {
  const box = element.getBoundingClientRect(), { x, y } = stage().getBoundingClientRect();
  return [box.x + box.width / 2 - x, box.y + box.height / 2 - y];
}

// Where each piece is: on a track in the board's own units, and on a staircase in pixels.
export function places() {
  return new Map(pieces().map((piece) => [piece.dataset.piece, piece.dataset.at ? spotOf(piece) : centreOf(piece)]));
}

// Brings each piece from where it was `before` to where the page now has it.
export function glide(before) {
  if (calm.matches) return 0;
  let took = 0;
  for (const [key, to] of places()) {
    const from = before.get(key), piece = pieceOf(key);
    if (!from || Math.hypot(from[0] - to[0], from[1] - to[1]) <= 1) continue;
    const way = piece.dataset.at ? [from, to] : [[from[0] - to[0], from[1] - to[1]], [0, 0]];
    piece.animate(way.map((spot) => ({ ...frameAt(spot), zIndex: 2 })), GLIDE_MS);
    took = GLIDE_MS;
  }
  return took;
}

// A token's trail. A character on a staircase only glides.
export function travel({ key, way, pace }) {
  const piece = pieceOf(key);
  if (!piece?.dataset.at) return 0;
  const frames = [spotOf(piece), ...way].map(frameAt), duration = way.length * pace * 1000;
  piece.dataset.at = way.at(-1).join(" ");
  piece.setAttribute("transform", `translate(${piece.dataset.at})`);
  if (calm.matches) return GLIDE_MS;
  piece.animate(frames, duration);
  return duration;
}

// It lasts as long as its animation. For a reader who wants less motion it stands still.
function effect(element, [x, y], frames, timing) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
  document.getElementById("effects").append(element);
  element.animate(calm.matches ? { opacity: [1, 1] } : frames, timing).onfinish = () => element.remove();
}

function scrap(colour) {
  const element = document.createElement("i");
  element.style.background = colour;
  return element;
}

function sparks(key, colours) {
  if (calm.matches) return;
  const at = centreOf(pieceOf(key) ?? stage()), reach = stage().clientWidth / 7;
  for (let number = 0; number < 16; number++) {
    const end = `rotate(${number * 22.5}deg) translate(${reach * (0.6 + 0.4 * (number % 2))}px) scale(.4)`;
    effect(scrap(colours[number % 2]), at, { transform: [`rotate(${number * 22.5}deg) translate(0) scale(1.3)`, end], opacity: [1, 1, 0] }, { duration: 750, easing: "ease-out" });
  }
}

const picture = (name) => document.getElementById("pictures").content.querySelector(`.${name}`).cloneNode(true);

// A picture that jumps out beside a piece, on the side where there is room.
function pop(name, key, colours) {
  const [x, y] = centreOf(pieceOf(key) ?? stage()), { clientWidth: width, clientHeight: height } = stage();
  const room = Math.min(width, height) * 0.14;
  const at = [Math.max(room, Math.min(width - room, x)), y + (y < 2 * room ? room : -room)];
  const turns = ["scale(0)", "scale(1.2) rotate(-10deg)", "rotate(8deg)", "rotate(-5deg)", "none", "none", "none", "scale(0)"];
  effect(picture(name), at, { transform: turns }, 1400);
  sparks(key, colours);
  return name === "box" ? 1100 : 600;
}

function die({ value }) {
  const thrown = picture("die");
  document.querySelector("#effects .die")?.remove();
  thrown.querySelector("text").textContent = value;
  effect(thrown, centreOf(stage()), [
    { opacity: 0, transform: "translate(-170%, -90%) rotate(-520deg) scale(.4)", easing: "ease-out" },
    { opacity: 1, transform: "scale(1.12)", offset: 0.35 },
    { opacity: 1, transform: "none", offset: 0.42 },
    { opacity: 1, transform: "none", offset: 0.8 },
    { opacity: 0, transform: "scale(.7)" },
  ], 1400);
  if (!calm.matches) thrown.querySelector("text").animate({ opacity: [0, 0, 1] }, 480);
  return 900;
}

// Along the track's top row, or else past the piece that moves next.
function bill(_, after) {
  const track = document.querySelector(".track"), half = stage().clientWidth * 0.7;
  const victim = after.map((step) => step.way && pieceOf(step.key)).find(Boolean);
  const y = track ? track.offsetTop + (after[0].way[0][1] / 1000) * track.clientHeight : centreOf(victim ?? stage())[1];
  effect(picture("bill"), [stage().clientWidth / 2, y], { transform: [`translateX(${-half}px)`, `translateX(${half}px)`] }, 1300);
  return 1200;
}

function confetti() {
  if (calm.matches) return;
  for (let number = 0; number < 70; number++) {
    const piece = Object.assign(scrap(CONFETTI[number % CONFETTI.length]), { className: "confetti" });
    piece.style.left = `${Math.random() * 100}vw`;
    const end = `translate(${Math.random() * 160 - 80}px, 105vh) rotate(${Math.random() * 1400}deg)`;
    const timing = { duration: 2000 + Math.random() * 1500, delay: Math.random() * 700, easing: "ease-in" };
    document.body.appendChild(piece).animate({ transform: ["none", end] }, timing).onfinish = () => piece.remove();
  }
}

// By a cue's kind. Each is given its step, and the steps that follow it.
export const CUES = {
  die,
  bullet_bill: bill,
  ladder: ({ key }) => pop("ladder", key, ["#ffc93c", "#6fe0a0"]),
  slide: ({ key }) => pop("slide", key, ["#fff", "#ff6eb0"]),
  box: ({ key }) => pop("box", key, ["#ffc93c", "#9258f0"]),
  win: () => (confetti(), 1200),
};
