"""Internal. The `flowerpoint` command."""
