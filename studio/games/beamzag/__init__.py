"""Beamzag: turn a beam with a tray of mirrors, through every gem and into the socket."""
