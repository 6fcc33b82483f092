"""What players did: the stored plays, and importing more."""
