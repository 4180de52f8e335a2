"""A table: its lobby, roles, options, pause, deadlines, bots and match.

Only this package changes a table. A function that changes one takes the time as an argument,
raises Refused before it changes anything, and leaves in `Table.writes` what must be saved with
the table before anyone is answered. Properties and questions change nothing.
"""
