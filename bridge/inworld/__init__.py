"""The terminal that is a board in-world: its wire format, its cursors and its operations."""
