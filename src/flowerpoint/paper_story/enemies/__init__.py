"""Enemies: stat blocks, their one-line notation, and putting them on the stage."""
