"""Moved to `inventory.belongings`."""

from flowerpoint.paper_story.characters.inventory.belongings import BP_PER_COURAGE

__all__ = ["BP_PER_COURAGE"]
