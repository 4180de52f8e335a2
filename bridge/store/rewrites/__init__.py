"""What migrations do to stored JSON and text. Each knows only the shapes of its own day."""
