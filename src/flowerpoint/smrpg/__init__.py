"""Internal. The rules of Super Mario RPG, in the layers that docs/architecture.md maps.

The table and the simulator see `game`, and pages and commands see `api`. A rule takes a
`state.battle.Battle`: the rulebook in force, the state to change, and the dice and answers.
An id such as CB-3 names a ruling in docs/super-mario-rpg-rulings.md.
"""
