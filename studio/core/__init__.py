"""What both games share, and the interface that a game offers."""
