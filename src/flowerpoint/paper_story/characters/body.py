"""Moved to `ancestry.body`."""

from flowerpoint.paper_story.characters.ancestry.body import species_body

__all__ = ["species_body"]
