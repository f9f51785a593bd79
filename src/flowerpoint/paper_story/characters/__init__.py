"""Paper Story characters: their files, sheets, builder, belongings and levels."""
