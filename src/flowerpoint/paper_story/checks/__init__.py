"""The Nudge System: Grades, open rolls, Star Power and exact odds.

Start at `check.check`. It gathers a `pool`, rolls it as an `OpenRoll` inside an `OpenCheck`, and
has `nudging` ask its player until they accept. `best_play` finds the best line for what `stakes`
says a Grade is worth, and `odds` gives the exact chances.
"""
