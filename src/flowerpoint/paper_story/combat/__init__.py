"""The round, targeting, damage, defence and Statuses."""
