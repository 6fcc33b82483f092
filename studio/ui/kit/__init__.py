"""What every screen is built from: markup, panels, the frame, background jobs and the board."""
