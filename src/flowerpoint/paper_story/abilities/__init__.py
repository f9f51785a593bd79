"""Using Items, Power-Ups, Gear, Badges and Personal Traits, in a fight or between fights."""
