"""The guided builder. Each step is a `Page`: fields to show, and the way to apply them.

`surprise` fills in any step at random.
"""
