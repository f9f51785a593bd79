"""What Skills, Magic and Star Power do as actions, in a fight and between fights.

Most modules end in the `TurnAction`s that they offer, and `actions` lists them all. `menu` holds
what they share, and `casting` and `wishes` what spells do. `rolls` has the checks that are no
action.
"""
