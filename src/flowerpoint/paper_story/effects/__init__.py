"""What species, Items, Badges and Terrains do, written as data, and its interpreter."""
