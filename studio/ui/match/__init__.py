"""The screen of a match, for one browser of several or for players who take turns."""
