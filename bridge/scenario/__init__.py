"""Scenarios: short stretches of play with loaded dice, which serve as rules by example."""
