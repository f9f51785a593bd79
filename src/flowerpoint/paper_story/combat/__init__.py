"""A fight, from Initiative to its outcome.

Start at `round.step`. It opens with `initiative`, gives each fighter a `turn`, and then plays the
`enemy_phase`, in which each hero makes one `defence` against the whole `volley`. A blow is worked
out in `damage` and lands in `strike`; `health` and `statuses` hold what it leaves behind.
What a Technique's traits do is in `resolution`. Ids such as D1 or T2 are the rulings listed in
docs/paper-story.md.
"""
