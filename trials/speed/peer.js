// boardgame.io with a one-line game, on loopback. Its FlatFile store writes beside this script.
const { FlatFile, Server } = require("boardgame.io/server");

const game = { name: "dice", moves: { roll: ({ G, random }) => { G.space = (G.space || 0) + random.D6(); } } };

// Undo is off: with it, a turn that never ends would copy an ever longer history on each move.
const { app, db } = Server({ games: [{ ...game, disableUndo: true }], db: new FlatFile({ dir: `${__dirname}/store` }), origins: [] });
db.connect().then(() => {
  const server = app.listen(0, "127.0.0.1", () => console.log(`127.0.0.1:${server.address().port}`));
});
