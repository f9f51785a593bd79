"""Internal. What can be done outside a fight's own questions.

`offer` gathers what a seat may do. Players have `rolls`, `personal`, `levelling` and `trading`. The
GM also has `edits`, `gifts` and `staging` for one fighter, and `scene` for them all.
"""
