"""The calls of `studio.__all__`, for notebooks and scripts. Each checks its arguments and imports its machinery."""
