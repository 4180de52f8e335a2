"""The board's language: wire format, signatures, chat, menus and token moves."""
