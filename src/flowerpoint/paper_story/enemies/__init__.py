"""Enemies. `model` is the stat block, and `notation` reads and writes it as one line.

`spelling` tidies a line, `clauses` splits it, and `attacks` reads the parts that are moves.
`staging` makes fighters of a block, `hiding` reveals them, and `sheet` shows what a Tattle earned.
"""
