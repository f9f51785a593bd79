"""The Technique workshop: a page that needs no table, and keeps its whole state in its URL."""
