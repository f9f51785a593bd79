"""A Django database backend: SQLite, with its connections kept for the next request."""
