"""What a playable page needs of the days before its own, since it takes the place of the page that held them."""

import datetime as dt
from pathlib import Path

from studio.core.watch import Watch
from studio.packs.assembling import daily_pack
from studio.packs.pack import OPEN_DAYS, Options, Pack
from studio.workspace.state import State


def with_earlier_days(pack: Pack, folder: Path, state: State, options: Options, watch: Watch) -> Pack:
    """An earlier day that is not approved, or that fails its proofs, is left out. It was not asked for."""
    first = pack.puzzles[0].date
    assert first
    before = [entry for entry in state.entries if entry.approved and entry.date and entry.date < first]
    days = {entry.date: entry for entry in before if entry.date and state.number(entry.date) >= 1}
    week = [days[date] for date in sorted(days) if date >= first - dt.timedelta(OPEN_DAYS)]
    earlier = {date: entry.readable().board.fingerprint for date, entry in days.items()}
    earlier |= {date: day.fingerprint for date, day in state.record.items() if date < first}
    return pack._replace(week_before=daily_pack(folder, state, week, options, watch)[0].puzzles, earlier=earlier)
