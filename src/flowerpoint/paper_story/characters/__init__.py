"""Paper Story heroes. A file holds the player's choices, and all else is worked out from it.

Read in this order:

- `file`: what is stored.
- `build`: `derive` turns a file into a `Build`, its numbers and rules, noting each problem and open
  choice in a `Review`. It draws on `ancestry` (species), `training` (Skills and levels) and
  `inventory` (belongings).
- `party`: a `Build` becomes a `Fighter`, and a `Fighter` who has played becomes a file again.
- `sheet` shows a hero, `builder` edits the file step by step, `actions` change a hero at the table,
  and `upgrade` moves one to another edition.

`api` offers all this to the table and the terminal.
"""
