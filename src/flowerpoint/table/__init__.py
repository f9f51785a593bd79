"""Internal. One group's campaign: seats, commands, the GM's edits, undo and saves."""
