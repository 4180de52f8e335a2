"""Looking after whole venues: their room, their end, and what a restore must not bring back."""
