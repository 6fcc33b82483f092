"""A module for each format of pack."""
