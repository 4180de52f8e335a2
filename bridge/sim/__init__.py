"""A simulated region that runs the real LSL against a real HTTP server.

Imports run one way: `region`, then `avatar`, `thing` and `network`, then `script`, `compiler`,
the LSL functions in `world/`, and the plain records in `events`. An object also knows what holds
it (a script its thing, a thing its region), so those types are imported for annotations only.
"""
