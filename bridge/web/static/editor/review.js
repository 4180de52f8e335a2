// What the bridge says of the draft: its faults and how it plays. Also saving it, and practising on it.
"use strict";

(() => {
  const CHECK_MS = 300, BALANCE_MS = 1200, RETRY_SECONDS = 3;
  const NO_BEARING = ["name", "label", "say", "icon", "cards", "gentle"];
  const balances = new Map();
  let checked = { json: "", faults: [] }, asked = "", queue = Promise.resolve();
  let checkTimer, balanceTimer, isBalancing = false, isSaving = false, trouble = "", own = GIVEN.saved.own;

  // Returns the bridge's answer, or throws why there is none, with the seconds to `wait`.
  async function ask(action, values) {
    const body = new FormData();
    const fields = { csrf: byId("practice").elements.csrf.value, do: action, "was.text": draft.was, ...values };
    for (const [name, value] of Object.entries(fields)) body.set(name, value);
    const post = () => fetch(location.pathname, { method: "POST", body, signal: AbortSignal.timeout(SEND_MS) });
    let reply, words;
    try {
      reply = await post();
      if (reply.status === 403 && await renewToken(body)) reply = await post();
      if (reply.headers.get("Content-Type")?.includes("json")) {
        const answer = await reply.json();
        own = answer.saved?.own ?? own;
        return answer;
      }
      words = reply.status === 403 ? "You are not logged in to this venue. Log in again in another tab."
        : new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("[role=alert]")?.textContent;
    } catch { /* Said below. */ }
    const wait = Number(reply?.headers.get("Retry-After")) || RETRY_SECONDS;
    throw Object.assign(new Error(words || "The bridge is not answering."), { wait, status: reply?.status });
  }

  // One at a time, so that no answer from before a save comes after it.
  const inTurn = (work) => { queue = queue.then(work).catch(reportError); };

  function say(words, tone = "bad") {
    Object.assign(byId("said"), { className: `notice ${tone}`, hidden: !words }).firstChild.textContent = words;
  }

  function nameOf(part, plan) {
    const [name, id] = part.split(" ");
    return { space: `Space ${id}`, effect: plan.effects[id]?.name || "Kind", deck: plan.decks[id]?.name || "Deck", box: "Box" }[name] ?? "Board";
  }

  function showReview(json, { faults, warnings, text }) {
    checked = { json, faults };
    byId("as-text").elements.text.value = text;
    const weighed = (found, weight) => found.map(([part, message]) => ({ part, message, weight }));
    const remarks = [...weighed(faults, "fault"), ...weighed(warnings, "warning")];
    board.mark(Object.fromEntries(remarks.toReversed().map(({ part, weight }) => [part, weight])));
    panels.remark(remarks);
    byId("faults").hidden = !faults.length;
    byId("balance").hidden = faults.length > 0;
    byId("faults").querySelector("h2").textContent = `${faults.length} fault${faults.length === 1 ? "" : "s"} to mend`;
    byId("faults").querySelector("ul").replaceChildren(...faults.map(([part, message]) =>
      make("li", {}, make("button", { className: "link", onclick: () => panels.enter(part) }, nameOf(part, JSON.parse(json))), " ", message)));
    showState();
    balanceSoon(BALANCE_MS);
  }

  async function check() {
    const json = draft.json;
    if (json === checked.json) return balanceSoon(BALANCE_MS);
    try {
      const answer = await ask("check", { plan: json });
      trouble = "";
      if (json === draft.json) showReview(json, answer);
      draft.follow(answer.saved);
    } catch ({ message, wait, status }) {
      trouble = status === 429 ? "" : message;
      if (status !== 422) checkSoon(wait * 1000);
    }
    showState();
  }

  function checkSoon(ms) {
    clearTimeout(checkTimer);
    checkTimer = setTimeout(inTurn, ms, check);
  }

  const playKey = () => byId("players").value + JSON.stringify(draft.plan, (key, value) => (NO_BEARING.includes(key) ? undefined : value));

  function showBalance() {
    const found = balances.get(playKey());
    byId("balance").ariaBusy = !found;
    const landings = found?.landings?.[board.chosen];
    byId("landings").textContent = found?.landings ? `${(landings ?? 0).toFixed(1)} landings a game` : "";
    if (!found) return;
    for (const figure of byId("balance").querySelectorAll("[data-figure]")) figure.textContent = found[figure.dataset.figure] ?? "–";
    byId("balance-note").textContent = found.note;
  }

  async function balance() {
    const key = playKey();
    if (isBalancing || document.hidden || balances.has(key) || checked.json !== draft.json || checked.faults.length) return;
    isBalancing = true;
    let wait = 0;
    try {
      balances.set(key, await ask("balance", { plan: draft.json, players: byId("players").value }));
    } catch (error) {
      wait = error.wait;
    }
    isBalancing = false;
    showBalance();
    balanceSoon(wait * 1000);
  }

  function balanceSoon(ms) {
    clearTimeout(balanceTimer);
    balanceTimer = setTimeout(balance, ms);
  }

  function showState() {
    Object.assign(byId("state"), { className: `badge ${draft.isChanged ? "warn" : "good"}`, textContent: draft.isChanged ? "Not saved yet" : "In use" });
    const amiss = trouble ? `${trouble} You can go on editing, but new faults are not shown.`
      : draft.isKept ? "" : "This browser will not keep the draft, so save before you leave.";
    if (amiss !== byId("trouble").textContent) Object.assign(byId("trouble"), { hidden: !amiss, textContent: amiss });
    byId("editor").ariaBusy = checked.json !== draft.json;
    byId("own").hidden = !own;
    byId("undo").ariaDisabled = !draft.canUndo;
    byId("redo").ariaDisabled = !draft.canRedo;
    byId("practice").elements.plan.value = draft.json;
    byId("as-text").elements["was.text"].value = draft.was;
    showBalance();
  }

  async function save() {
    if (!draft.isChanged) return say("There is no change to save.", "");
    const json = draft.json;
    try {
      const answer = await ask("save", { plan: json });
      if (json === draft.json) showReview(json, answer);
      if (answer.faults.length) return say("Nothing was saved. Mend the faults first.");
      draft.rebase(answer.problem ? JSON.stringify(answer.saved.plan) : json, answer.saved.was);
      say(answer.problem || answer.said, answer.problem ? "bad" : "good");
    } catch ({ message }) {
      say(`${message} The board may not have been saved. Your draft is still here.`);
    }
  }

  byId("save").addEventListener("click", ({ detail }) => {
    // The second half of a double click must not answer a warning that the first half brought.
    if (isSaving || detail > 1) return;
    isSaving = true;
    inTurn(() => save().finally(() => { isSaving = false; }));
  });

  byId("starts").addEventListener("click", ({ target }) => {
    const start = target.id === "own" ? own : GIVEN.starts[target.value], hadWork = draft.isChanged;
    if (!start) return;
    draft.edit("space 1", (plan) => Object.assign(plan, start));
    if (hadWork) say("Undo brings back the draft that you had.", "");
  });

  // A co-host may have saved while this tab was out of sight.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    checked.json = "";
    checkSoon(0);
  });

  byId("said").querySelector("button").addEventListener("click", () => say(""));
  byId("players").addEventListener("change", () => { showBalance(); balanceSoon(0); });

  byId("practice").addEventListener("submit", (event) => {
    if (checked.json !== draft.json || !checked.faults.length) return;
    event.preventDefault();
    say("Mend the faults before you practise.");
  });

  document.addEventListener("drafted", () => {
    showState();
    if (draft.json === asked) return;
    say("");
    checkSoon(asked ? CHECK_MS : 0);
    asked = draft.json;
  });

  document.dispatchEvent(new Event("drafted"));
})();
