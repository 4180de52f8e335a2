"""A bridge and a simulated region together, in one process: for the demo, scenarios and trials."""
