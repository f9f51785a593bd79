"""Internal. The rules of Paper Story.

Start at `game`, which is all that the table, the simulator and the terminal see. A rule takes a
`battle.Battle`: the `rulebook` in force, the `state` to change, and the dice and answers.

- `checks`: dice, nudging and Star Power.
- `techniques`: trait lines, prices and cards. `resolution` plays one out.
- `combat`: the round. `skills` and `abilities` are what else a turn offers.
- `content` is written in the vocabulary that `effects` runs. `editions` has what 1.6.2 changes.
- `characters`, `enemies` and `encounters`: the files, and putting them on the stage.
- `edits`: the GM's last word. `bots` play for whoever is absent.
"""
