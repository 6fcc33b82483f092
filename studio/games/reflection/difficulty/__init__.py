"""Solving a board as a person would, and what that says of it."""
