"""What a character owns, and what it is worth. Start at `belongings`."""
