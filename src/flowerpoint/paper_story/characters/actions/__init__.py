"""What is done with a hero outside their turn: shopping, crafting, levels and rest.

`menu` says who is offered which.
"""
