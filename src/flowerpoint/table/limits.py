"""Ceilings on one table, each far above real use. docs/hosting.md lists them."""

PLAYERS = 50
WINGS = 100
PREPARED_FIGHTS = 200
PACKS = 20
NOTES = 200
OPEN_ACTIONS = 50
EDITS_PER_STEP = 200
UNDO_STEPS = 200
CAMPAIGN_BYTES = 30_000_000
