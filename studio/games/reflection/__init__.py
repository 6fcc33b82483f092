"""Reflection: find the hidden layout of pieces that gives every clue on the edge."""
