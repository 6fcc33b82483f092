"""The play screen, and the playing surface that a match uses too."""
