"""Designing Techniques: notation, price, legality, ladder and card. `resolution` uses them."""
