"""The GM's last word: Actions that change any fighter, or the whole scene."""
