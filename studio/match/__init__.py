"""A match: each player lays out one shared stock, and then all race to solve one another's boards."""
