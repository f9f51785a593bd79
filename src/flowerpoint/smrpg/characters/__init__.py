"""Internal. Character files, their legality, the builder and the sheet."""
