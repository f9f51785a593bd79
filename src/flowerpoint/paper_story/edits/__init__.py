"""The GM's last word, as Actions.

`fighters`, `statuses` and `places` change one fighter, and `scene` and `terrain` the whole stage.
"""
