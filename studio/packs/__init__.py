"""Packs: runs of proved days, as files for a game, a spreadsheet, a printer or a tester.

Out: `blocks` finds what stands in the way, `proof` proves each board twice, and `exporting` hands the days to the
module of a format. In: `reading` gives the days of a file, which `verifying` judges and `importing` keeps.
"""
