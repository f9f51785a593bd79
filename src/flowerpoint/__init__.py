"""Flowerpoint: Super Mario RPG and Paper Story, with the books kept for you."""
