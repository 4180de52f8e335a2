"""A table: its party, choices, clock, pause, polls, evening, die, pages and match.

Each part keeps its own state private, and `Table` composes them. A method that changes one takes
the time as an argument, raises Refused before it changes anything, and leaves in `Table.writes`
what must be saved with the table before anyone is answered. Properties change nothing.
"""
