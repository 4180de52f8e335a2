"""Pictures of table games, drawn by Pillow from plain descriptions."""
