"""The shapes of packs and files, and the `rulebook` that holds the content in force.

A pack writes rules in the `vocabulary`, with the amounts and conditions of `amounts`.
docs/packs-paper-story.md is the reference for a pack's author.
"""
