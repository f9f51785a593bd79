"""The Nudge System: Grades, open rolls, Star Power and exact odds."""
