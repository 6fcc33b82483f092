"""What holds for a whole series: its settings, adopted weights and branding."""
