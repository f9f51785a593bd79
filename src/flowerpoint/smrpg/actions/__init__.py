"""Internal. What can be done outside a fight's own questions."""
