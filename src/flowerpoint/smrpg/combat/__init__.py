"""Internal. The rules of a fight."""
