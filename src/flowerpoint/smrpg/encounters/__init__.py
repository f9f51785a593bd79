"""Internal. Fight files and fighter lines, and putting them on the stage.

`files` and `notation` read enemies as Placements, which `stage` brings on. `fights` is the way in.
"""
