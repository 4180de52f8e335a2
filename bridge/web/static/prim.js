import { $, follow, say, swapper } from "./follow.js";

const swap = swapper($("floor"));

follow((state) => {
  say("game", state.game.title);
  say("headline", state.headline);
  $("floor").hidden = !state.floor;
  if (state.floor) swap({ url: state.floor, alt: $("floor").alt });
});
