"""Techniques: designing them, and using them in a fight."""
