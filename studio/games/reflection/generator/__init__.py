"""Unique boards to order."""
