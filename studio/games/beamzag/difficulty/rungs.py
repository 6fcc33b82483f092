"""The deductions of Beamzag's ladder, easiest first."""

RUNGS = {
    "ends": "Work from both ends",
    "gems": "A gem's only line",
    "rim": "A gem forces its mirrors",
    "count": "Count the turns",
    "reach": "A line out of reach",
    "grow": "Grow a stretch from a gem",
    "lines": "Hand out rows and columns",
    "share": "Where twins can share a mirror",
    "owner": "Which beam takes a gem",
    "pair": "Two gems on one trip",
    "split": "Split the tray",
    "trial": "Try and refute",
}
HEIGHT = {rung: height for height, rung in enumerate(RUNGS, 1)}
