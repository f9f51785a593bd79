"""Internal. The rules of Super Mario RPG."""
