"""A simulated region that runs the real LSL against a real HTTP server."""
