"""Internal. Fight files and fighter lines, and putting them on the stage."""
