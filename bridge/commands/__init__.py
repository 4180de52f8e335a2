"""What people ask of a table, and what they are told. It keeps no state and knows no terminal.

`dispatch.run` takes a person's command and yields outputs. `upkeep` yields the outputs of what a
table does by itself. `questions` says who is waited for, and what to show them.
"""
