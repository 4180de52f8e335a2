// The plan being edited, with its undo history. It is kept in this browser, and all its tabs share it.
// `Plan` in games/snl/files/plan.py gives its shape, and names its parts.
"use strict";

const byId = (id) => document.getElementById(id);
const GIVEN = JSON.parse(byId("editor").dataset.given);

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

const draft = (() => {
  const KEY = `draft ${shownVenue} ${location.pathname}`;
  const MOST_STEPS = 200;
  const MOST_LETTERS = 1_000_000;
  // `base` is the plan that the venue used when this draft began, and `was` its fingerprint.
  let state = { steps: [], at: -1, base: undefined, was: "" };
  let isKept = true, run = "";
  const current = () => state.steps[state.at]?.json;
  const tell = (part) => document.dispatchEvent(new CustomEvent("drafted", { detail: part }));

  function read() {
    try {
      if (isKept) state = JSON.parse(localStorage.getItem(KEY)) ?? state;
    } catch {
      isKept = false;
    }
  }

  function keep(part) {
    try {
      localStorage.setItem(KEY, JSON.stringify(state));
      isKept = true;
    } catch {
      isKept = false;
    }
    tell(part);
  }

  function push(json, part, replacing) {
    if (json === current()) return;
    const steps = [...state.steps.slice(0, state.at + (replacing ? 0 : 1)), { json, part }];
    state.steps = steps.slice(-Math.max(2, Math.min(MOST_STEPS, Math.floor(MOST_LETTERS / json.length))));
    state.at = state.steps.length - 1;
  }

  function step(by) {
    if (!state.steps[state.at + by]) return;
    const { part } = state.steps[state.at + Math.max(by, 0)];
    state.at += by;
    run = "";
    keep(part);
  }

  // A sleeping tab may miss what another has stored, so it also looks when it is shown.
  for (const event of ["storage", "visibilitychange", "pageshow"]) {
    addEventListener(event, () => { read(); run = ""; tell(); });
  }
  addEventListener("beforeunload", (event) => {
    if (!isKept && draft.isChanged) event.preventDefault();
  });
  read();

  return {
    get json() { return current(); },
    get plan() { return JSON.parse(current()); },
    get was() { return state.was; },
    get isChanged() { return current() !== state.base; },
    get isKept() { return isKept; },
    get canUndo() { return state.at > 0; },
    get canRedo() { return state.at < state.steps.length - 1; },
    undo: () => step(-1),
    redo: () => step(1),

    // `change` alters a copy of the plan. Edits in a row with the same `typing` are undone together.
    edit(part, change, typing = "") {
      const plan = this.plan;
      change(plan);
      if (JSON.stringify(plan) === current()) return tell(part);
      push(JSON.stringify(plan), part, typing && typing === run);
      run = typing;
      keep(part);
    },

    // Takes up what the venue uses now, unless that would put it in place of unsaved work.
    follow({ plan, was }) {
      if (was === state.was || (this.isChanged && current() !== JSON.stringify(plan))) return;
      push(JSON.stringify(plan), "board");
      this.rebase(current(), was);
    },

    rebase(base, was) {
      Object.assign(state, { base, was });
      run = "";
      keep();
    },
  };
})();

draft.follow(GIVEN.saved);
