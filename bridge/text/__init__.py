"""Everything that is said to players, by language and theme, and ways to make text fit."""
