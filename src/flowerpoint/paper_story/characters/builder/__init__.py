"""The guided builder: each step is a page of fields, and the way to apply them."""
