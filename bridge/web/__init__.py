"""Routes, pages and limits."""
