"""What species, Items, Badges and Terrains do, written as data, and its interpreter.

A pack writes rules in the `vocabulary`, with the amounts and conditions of `terms`. All that a
fighter is and carries is its `kit`, which `rule_set` compiles into an index of rules. The rest of
the game asks that index its questions through `hooks` and `affinities`. A rule is tested in a
`situation`, and its effects are carried out by the `interpreter`. docs/homebrew.md is the
reference for a pack's author.
"""
