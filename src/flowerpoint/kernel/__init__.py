"""Internal. Dice, decisions, events and files: the plumbing that both games share."""
