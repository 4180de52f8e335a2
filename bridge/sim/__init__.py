"""A simulated region that runs the real LSL against a real HTTP server.

Imports run one way: `region`, the LSL functions in `world/`, the objects and people of `place`,
and then `interpreter` and `network`, which know neither.
"""
