"""The calendar's idea of today."""

import datetime as dt


def today() -> dt.date:
    """Return this computer's date. The rest of the studio reads it as `State.today`."""
    return dt.date.today()
