"""The rules that edition 1.6.2 words differently, by area."""
