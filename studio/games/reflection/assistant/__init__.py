"""Proved changes to a board that a designer has painted."""
