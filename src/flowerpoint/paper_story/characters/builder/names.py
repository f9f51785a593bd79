"""Names for random heroes."""

import re
from random import Random

_GIVEN = (
    "Alder", "Barnaby", "Biscuit", "Bramble", "Button", "Clementine", "Clover", "Cricket", "Dahlia",
    "Dumpling", "Fennel", "Fig", "Gumdrop", "Hazel", "Inkwell", "Juniper", "Kipper", "Lark",
    "Marzipan", "Nutmeg", "Odette", "Origami", "Parchment", "Pepper", "Pip", "Quill", "Radish",
    "Rascal", "Ribbon", "Saffron", "Scrap", "Sprocket", "Tansy", "Thimble", "Tuppence", "Vellum",
    "Waffle", "Wicket", "Ziggy",
)  # fmt: skip
_ENDINGS = (
    "abelle", "ington", "ette", "erick", "ina", "olomew", "ophelia", "ilda", "ert", "ius", "ley",
    "son", "etta", "ald", "ie", "ino",
)  # fmt: skip


def random_name(chance: Random, species: str) -> str:
    """Half are plain names, and half pun on the species, as in Koopington."""
    stem = re.match(r"[^aeiou\W]*[aeiou]+[^aeiou\W]{1,2}", species, re.IGNORECASE)
    if stem is None or chance.random() < 0.5:
        return chance.choice(_GIVEN)
    return stem[0] + chance.choice(_ENDINGS)
