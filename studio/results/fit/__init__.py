"""Fits the weights of the difficulty score to the times that players took."""
