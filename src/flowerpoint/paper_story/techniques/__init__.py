"""Designing Techniques. `resolution` uses them in a fight.

Start at `design.appraise`, which takes a trait line through these stages:

1. `syntax` and `notation` read the text into a `Technique`; `labels` and `choices` read brackets.
   `guesses` words the error for a name that is no trait.
2. `build` looks its traits up and counts them.
3. `price` and `defaults` sum it; `legality`, `problems` and `remarks` judge it.
4. `compiler` turns it into a `Ladder` by way of `primary` and `secondary`, and `card` words that.

The workshop's tools stand on top: `editing`, `advice`, `odds`, `trial`, `starters`, `generator`.
"""
