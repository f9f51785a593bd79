"""Internal. The rules of Super Mario RPG. `game` is the way in.

- What a pack can say: `vocabulary` and `entries`. `rulebook` looks entries up, `options` has the
  table options, and `content/` is the built-in pack.
- Who is there: `characters` and `encounters` read files, `fighters` works out their numbers and
  moves, and `state` is what is saved.
- What happens: `combat` in a fight and `actions` outside its questions. Both act on a `battle`,
  and roll with `pools` and `checks`.
- What is shown: `view` and `compendium`, with `sums`.
- Without a table: `odds`, `attack_odds` and `bots`.

An id such as CB-3 names a ruling in docs/super-mario-rpg.md, and the test of its rule.
"""
