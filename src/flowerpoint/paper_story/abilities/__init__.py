"""Using Items, Power-Ups, Gear, Badges and Personal Traits, in a fight or between fights.

Most modules end in the `TurnAction`s that they offer, and `actions` lists them all. `paying` and
`checking` hold what they share, and `upkeep` is what time, damage and KOs do to them.
"""
