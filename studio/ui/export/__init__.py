"""The Export screen: choose days and a format, clear what is in the way, and write the pack."""
