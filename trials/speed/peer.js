// boardgame.io with a one-line game, kept in memory, on loopback.
const { Server } = require("boardgame.io/server");

const game = { name: "dice", moves: { roll: ({ G, random }) => { G.space = (G.space || 0) + random.D6(); } } };

// Undo is off: with it, a turn that never ends would copy an ever longer history on each move.
const { app } = Server({ games: [{ ...game, disableUndo: true }], origins: [] });
const server = app.listen(0, "127.0.0.1", () => console.log(`127.0.0.1:${server.address().port}`));
