"""The games. Each is one folder; `registry` lists them."""
