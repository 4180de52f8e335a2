"""A live table: who may do what, deadlines, undo, tokens, and saving before answering."""
