"""What a character gets from species and subspecies.

`species` is the content, `lineage` says which entries a character has, and `body` adds them up.
"""
