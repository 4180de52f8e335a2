// What the live page, the prim page and the replay share.

const LATE_SECONDS = 3;
const STALL_SECONDS = 12; // The bridge sends something every five.

export const $ = (id) => document.getElementById(id);

export function say(id, text) {
  // Setting the same text again would have a screen reader repeat it.
  if ($(id).textContent !== text) $(id).textContent = text;
}

export const sleep = (seconds) => new Promise((wake) => setTimeout(wake, seconds * 1000));

// Puts in HTML that the bridge has escaped.
const filled = {};
export function fill(id, html) {
  if (filled[id] !== html) $(id).innerHTML = filled[id] = html;
}

// Returns a function that changes an image: one load at a time, and only ever the newest.
// While a picture is refused or slow, the old one is dimmed and `notice` is shown.
export function swapper(image, notice = null) {
  let wanted, loading;
  function late(is) {
    image.classList.toggle("late", is);
    if (notice) notice.hidden = !is;
  }
  async function load() {
    while (image.getAttribute("src") !== wanted.url || !image.naturalWidth) {
      const { url } = wanted;
      const next = new Image();
      const loaded = new Promise((done) => (next.onload = next.onerror = done));
      const slow = setTimeout(late, LATE_SECONDS * 1000, true);
      next.src = url;
      await loaded;
      clearTimeout(slow);
      late(!next.naturalWidth);
      if (!next.naturalWidth) {
        await sleep(2 + 3 * Math.random());
        continue;
      }
      image.src = url;
      if (url === wanted.url) break;
    }
    late(false);
    image.alt = wanted.alt;
  }
  return (picture) => {
    wanted = picture;
    loading ??= load().finally(() => (loading = null));
    return loading;
  };
}

// Calls `show` with each state of the table, and `connected` as the line comes and goes.
export function follow(show, connected = () => {}) {
  const { path } = $("table").dataset;
  let source, timer;
  function after(seconds, then) {
    clearTimeout(timer);
    timer = setTimeout(then, seconds * 1000);
  }
  function connect() {
    clearTimeout(timer);
    source?.close();
    // A browser has six connections to a site, and tabs left open would use them all.
    if (document.hidden && source && !$("table").matches(".prim")) return connected(false);
    source = new EventSource(`${path}/events?page`);
    after(STALL_SECONDS, lost);
    source.addEventListener("alive", () => after(STALL_SECONDS, lost));
    source.addEventListener("state", (event) => {
      after(STALL_SECONDS, lost);
      show(JSON.parse(event.data));
      connected(true);
    });
    source.addEventListener("gone", () => location.reload());
    source.onerror = lost;
  }
  // EventSource gives up for good on a refusal and never notices a stall, so the retry is ours.
  function lost() {
    source.close();
    connected(false);
    after(3 + 4 * Math.random(), reconnect);
  }
  // The state is fetched too, so that a page behind a proxy that holds streams back still moves.
  async function reconnect() {
    const closed = source;
    after(STALL_SECONDS, connect);
    const reply = await fetch(`${path}/state.json?page`).catch(() => null);
    const state = reply?.ok && (await reply.json().catch(() => null));
    if (source !== closed) return;
    if (reply?.status === 404) return location.reload();
    if (state) show(state);
    connect();
  }
  document.addEventListener("visibilitychange", connect);
  connect();
}
