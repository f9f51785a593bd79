"""What is done with a hero outside their turn: shopping, crafting, levels and rest.

`menu` says who is offered which, and `purse` moves Coins and things for the rest.
"""
