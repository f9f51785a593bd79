"""Internal. One group's campaign: seats, commands, undo and saves."""
