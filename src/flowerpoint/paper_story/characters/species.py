"""Moved to `ancestry.species`."""

from flowerpoint.paper_story.characters.ancestry.species import Species, Subspecies

__all__ = ["Species", "Subspecies"]
