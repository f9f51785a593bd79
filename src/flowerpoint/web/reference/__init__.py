"""Pages that need no table: the odds and the compendium."""
