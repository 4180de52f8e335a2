// The forms beside the board. A control's `data-key` names the field that it shows, of its panel's subject.
"use strict";

const panels = (() => {
  // For a panel of which there are many subjects, where they are in the plan.
  const LISTS = { effect: "effects", deck: "decks" };
  const chosen = { effect: "", deck: "" }, filled = new WeakMap();
  let open = "space", remarks = [];

  const panel = (name) => byId(`${name}-panel`);
  const partOf = (name) => ({ space: `space ${board.chosen}`, effect: `effect ${chosen.effect}`, deck: `deck ${chosen.deck}` })[name] ?? name;
  const goTo = (part) => document.dispatchEvent(new CustomEvent("drafted", { detail: part }));

  function subjectOf(plan, name) {
    if (name === "space") return plan.spaces[board.chosen] ?? GIVEN.new.space;
    if (name === "box") return { ...(plan.box.length ? plan.box : GIVEN.box), sides: String(plan.box.length) };
    return LISTS[name] ? plan[LISTS[name]][chosen[name]] : plan;
  }

  // Only when the items differ, so that a control in use keeps the focus.
  function fill(holder, items, makeOne) {
    if (filled.get(holder) === JSON.stringify(items)) return;
    filled.set(holder, JSON.stringify(items));
    holder.replaceChildren(...items.map(makeOne));
  }

  function chips(id, key, items) {
    fill(byId(id), items, ([value, { name, icon, about }]) => {
      const input = make("input", { type: "radio", name: id, value, className: "unseen" });
      input.dataset.key = key;
      return make("label", { className: "chip", title: about ?? name }, input, icon === undefined ? "" : board.sprite(icon), make("span", {}, name));
    });
  }

  function options(select, items) {
    fill(select, items, ([value, { name }]) => new Option(name, value));
  }

  const DRAW = {
    space(plan, it) {
      const kinds = board.kindsOf(plan);
      byId("space-heading").textContent = `Space ${board.chosen}`;
      byId("space-about").textContent = kinds[it.kind]?.about ?? "";
      chips("kinds", "kind", [["", { name: "Plain", icon: "plain" }], ...Object.entries(kinds)]);
      byId("leads").hidden = !board.isLink(it);
      byId("edit-kind").hidden = !plan.effects[it.kind];
    },
    effect(plan, it) {
      chips("effects", "chosen", Object.entries(board.kindsOf(plan)).filter(([id]) => plan.effects[id]));
      chips("icons", "icon", GIVEN.own_icons.map((icon) => [icon, { name: icon.replaceAll("_", " "), icon }]));
      options(byId("effect-deck"), [["", { name: "No card" }], ...decksOf(plan)]);
      byId("effect-steps").hidden = it?.way === "0";
      const spaces = Object.keys(plan.spaces).filter((space) => plan.spaces[space].kind === chosen.effect);
      const places = [...spaces.map((space) => `on ${space}`), ...plan.box.includes(chosen.effect) ? ["in the box"] : []];
      byId("effect-places").textContent = places.length ? `It is ${places.join(", ")}.` : "It is not in play yet. Click a space to put it there, or put it in the box.";
    },
    deck(plan, it) {
      chips("decks", "chosen", decksOf(plan));
      const count = it?.cards.split("\n").filter((card) => card.trim()).length;
      const dealers = Object.values(plan.effects).filter(({ deck }) => deck === chosen.deck).map(({ name }) => name);
      byId("deck-about").textContent = `${count} card${count === 1 ? "" : "s"}${dealers.length ? `, dealt by ${dealers.join(", ")}.` : ". No kind of space deals them yet."}`;
      byId("deal").hidden = dealers.length > 0;
    },
    box(plan) {
      const own = Object.entries(board.kindsOf(plan)).filter(([id]) => plan.effects[id]);
      panel("box").querySelectorAll("li select").forEach((select, face) => {
        options(select, [...own, ...Object.entries(GIVEN.prizes)]);
        select.disabled = !plan.box.length;
        select.parentElement.hidden = face >= (plan.box.length || GIVEN.box.length);
      });
    },
    board() {},
  };

  function decksOf(plan) {
    return Object.entries(plan.decks).map(([id, { name }]) => [id, { name: name || "Unnamed" }]);
  }

  function draw() {
    const plan = draft.plan;
    for (const [name, list] of Object.entries(LISTS)) {
      if (!plan[list][chosen[name]]) chosen[name] = Object.keys(plan[list])[0] ?? "";
    }
    for (const tab of byId("tabs").querySelectorAll("input")) {
      tab.checked = tab.value === open;
      panel(tab.value).hidden = !tab.checked;
      tab.parentElement.className = remarks.find(({ part }) => part.split(" ")[0] === tab.value)?.weight ?? "";
    }
    const subject = subjectOf(plan, open);
    DRAW[open](plan, subject);
    panel(open).querySelector(".subject").hidden = !subject;
    for (const control of subject ? panel(open).querySelectorAll("[data-key]") : []) {
      const value = control.dataset.key === "chosen" ? chosen[open] : subject[control.dataset.key] ?? "";
      if (control.type === "radio") control.checked = control.value === value;
      else if (control.type === "checkbox") control.checked = value;
      else if (control.value !== value) control.value = value;
    }
    byId("gentle").hidden = !(open === "board" || (open === "deck" && subject) || (open === "effect" && subject?.say));
    byId("gentle").querySelector("input").checked = plan.gentle;
    const shown = [partOf(open), `effect ${subject?.kind}`];
    fill(byId("remarks"), remarks.filter(({ part }) => shown.includes(part)), ({ message, weight }) =>
      make("p", { className: `notice ${weight === "fault" ? "bad" : "warn"}` }, message));
  }

  function hasOnlyOurWords(plan) {
    const wordsOf = ({ effects, decks }) => [...Object.values(effects).map(({ say }) => say), ...Object.values(decks).map(({ cards }) => cards)];
    const ours = GIVEN.shipped.flatMap((name) => wordsOf(GIVEN.starts[name]));
    return wordsOf(plan).every((words) => !words || ours.includes(words));
  }

  function set(plan, key, value) {
    // A tick that came with one of our boards vouches for our words, not for the host's.
    if (["say", "cards"].includes(key) && hasOnlyOurWords(plan)) plan.gentle = false;
    if (key === "gentle") plan.gentle = value;
    else if (open === "space" && key === "kind") board.setKind(plan, board.chosen, value);
    else if (open === "space") board.put(plan, board.chosen, { [key]: value });
    else if (key === "sides") plan.box = GIVEN.box.slice(0, Number(value)).map((prize, face) => plan.box[face] ?? prize);
    else if (open === "box") plan.box[key] = value;
    else subjectOf(plan, open)[key] = value;
  }

  function enter(part) {
    goTo(part);
    const first = panel(open).querySelector(".subject :is(#kinds :checked, [data-first])");
    first?.focus();
    if (first?.type === "text") first.select();
  }

  // Adds a kind or a deck, under a name that is free, and opens it. `link` ties it to the rest of the plan.
  function add(name, word, link = () => {}) {
    const all = draft.plan[LISTS[name]];
    let number = 1;
    while (all[name + number] || Object.values(all).some((it) => it.name === `${word} ${number}`)) number++;
    const id = name + number;
    draft.edit(`${name} ${id}`, (plan) => {
      plan[LISTS[name]][id] = { ...GIVEN.new[name], name: `${word} ${number}` };
      const taken = Object.values(plan.effects).map(({ icon }) => icon);
      if (name === "effect") plan.effects[id].icon = GIVEN.own_icons.find((icon) => !taken.includes(icon)) ?? GIVEN.own_icons[0];
      link(plan, id);
    });
    enter(`${name} ${id}`);
  }

  function remove(name, unlink) {
    const id = chosen[name];
    draft.edit(partOf(name), (plan) => {
      delete plan[LISTS[name]][id];
      unlink(plan, id);
    });
    byId(`new-${name}`).focus();
  }

  const BUTTONS = {
    "new-effect": () => add("effect", "Kind"),
    "new-deck": () => add("deck", "Deck"),
    "new-kind-here": () => add("effect", "Kind", (plan, id) => board.setKind(plan, board.chosen, id)),
    "new-deck-here": () => add("deck", "Deck", (plan, id) => { plan.effects[chosen.effect].deck = id; }),
    deal: () => add("effect", "Card", (plan, id) => Object.assign(plan.effects[id], { deck: chosen.deck, icon: "cards" })),
    "edit-kind": () => enter(`effect ${subjectOf(draft.plan, "space").kind}`),
    "delete-effect": () => remove("effect", (plan, id) => {
      for (const [space, { kind }] of Object.entries(plan.spaces)) if (kind === id) board.setKind(plan, space, "");
      plan.box = plan.box.map((prize) => (prize === id ? "nothing" : prize));
    }),
    "delete-deck": () => remove("deck", (plan, id) => {
      for (const effect of Object.values(plan.effects)) if (effect.deck === id) effect.deck = "";
    }),
    undo: draft.undo,
    redo: draft.redo,
  };

  byId("editor").addEventListener("click", ({ target }) => BUTTONS[target.id]?.());

  byId("panels").addEventListener("input", ({ target }) => {
    const { key } = target.dataset, value = target.type === "checkbox" ? target.checked : target.value;
    if (target.name === "tab") goTo(partOf(value));
    else if (key === "chosen") goTo(`${open} ${value}`);
    else draft.edit(partOf(open), (plan) => set(plan, key, value), target.matches("select, [type=checkbox]") ? "" : `${partOf(open)} ${key}`);
  });

  byId("panels").addEventListener("keydown", (event) => {
    if (event.isComposing || !(event.key === "Escape" || (event.key === "Enter" && event.target.matches("#space-panel input")))) return;
    event.preventDefault();
    board.focus();
  });

  document.addEventListener("keydown", (event) => {
    const action = (event.ctrlKey || event.metaKey) && !event.altKey && { z: event.shiftKey ? "redo" : "undo", y: "redo", s: "save" }[event.key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    if (!(event.repeat && action === "save")) byId(action).click();
  });

  document.addEventListener("drafted", ({ detail }) => {
    const [name, id] = detail?.split(" ") ?? [open];
    open = name;
    if (LISTS[name] && id) chosen[name] = id;
    draw();
  });

  return {
    enter,
    remark(found) { remarks = found; draw(); },
  };
})();
