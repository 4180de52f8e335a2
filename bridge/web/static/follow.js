// What the live page, the prim page and the replay share.

export const $ = (id) => document.getElementById(id);

export function say(id, text) {
  // Setting the same text again would have a screen reader repeat it.
  if ($(id).textContent !== text) $(id).textContent = text;
}

export const sleep = (seconds) => new Promise((wake) => setTimeout(wake, seconds * 1000));

// Returns a function that changes an image: one load at a time, and only ever the newest.
export function swapper(image) {
  let wanted, loading;
  async function load() {
    while (image.getAttribute("src") !== wanted.url || !image.naturalWidth) {
      const { url } = wanted;
      const next = new Image();
      const loaded = new Promise((done) => (next.onload = next.onerror = done));
      next.src = url;
      await loaded;
      if (!next.naturalWidth) {
        await sleep(2 + 3 * Math.random());
        continue;
      }
      image.src = url;
      if (url === wanted.url) break;
    }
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
  let source, retry;
  function connect() {
    clearTimeout(retry);
    source?.close();
    // A browser has six connections to a site, and tabs left open would use them all.
    if (document.hidden && source && !$("table").matches(".prim")) return;
    source = new EventSource(`${path}/events`);
    source.addEventListener("state", (event) => {
      connected(true);
      show(JSON.parse(event.data));
    });
    source.addEventListener("gone", () => location.reload());
    source.onerror = () => {
      // EventSource gives up for good on a refusal, so the retry is ours.
      source.close();
      connected(false);
      retry = setTimeout(reconnect, 3000 + 4000 * Math.random());
    };
  }
  async function reconnect() {
    const reply = await fetch(`${path}/state.json`, { method: "HEAD" }).catch(() => null);
    if (reply?.status === 404) location.reload();
    else connect();
  }
  document.addEventListener("visibilitychange", connect);
  connect();
}
