"""Internal. The `flowerpoint` command; start at `main.py`.

Commands import the rules, Rich and Django inside their functions, so that a dice roll starts fast.
"""
