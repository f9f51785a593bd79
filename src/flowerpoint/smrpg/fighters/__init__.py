"""Internal. A fighter's numbers and moves, and the changes made to its file.

`compiling` turns a file into a Build (`builds`), which holds its `moves`. A Profile (`profiles`) is
a Build under the statuses and HP of the moment. Neither ever changes, so both are cached. To change
a fighter for good, `roster` and `equipment` give it a new file.
"""
