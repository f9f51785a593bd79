"""Internal. The rules of a fight.

`rounds` and `initiative` give a fighter its `turn`. It picks a move, or one of the `manoeuvres`, or
goes `improvising`. A move is aimed in `targets` and used in `deeds`. If it is rolled, `attack` asks
for a `defence`, `blows` sets up the numbers, `damage` settles them, and `harm` and `statuses` apply
the result. `advice` forecasts a blow for people and bots.
"""
