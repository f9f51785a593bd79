"""Internal. A fighter's numbers and moves, and the changes made to its file."""
