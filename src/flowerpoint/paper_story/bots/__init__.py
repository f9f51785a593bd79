"""Bots that play heroes and enemies, from the state alone."""
