"""Using a Technique in a fight, from declaring it to its aftermath."""
