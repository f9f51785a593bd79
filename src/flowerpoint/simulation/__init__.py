"""Internal. Plays a fight many times and reports on it."""
