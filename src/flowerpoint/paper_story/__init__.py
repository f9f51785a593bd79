"""Internal. The rules of Paper Story."""
