"""What is typed into the form of a period, and the period that it means."""

from collections.abc import Mapping

from studio.core.errors import InputError
from studio.core.game import AnyGame
from studio.core.recipe import WEEKDAYS
from studio.workspace.series.plan import Period, Picture
from studio.workspace.series.plan_file import read_period
from studio.workspace.series.weekday_table import DAY_KEYS, read_band

_CHOICES = ("difficulty", "motif", "deduction", "symmetry")


class PeriodForm:
    """The fields of a period. An empty one leaves its key to the weekday table."""

    def __init__(self, period: Period, saved: bool) -> None:
        self.old = period if saved else None
        self.picture: Picture | None = period.picture
        self.weekdays = set(period.week)  # those whose row is on show
        self.rerolls = True
        self.typed = {"title": period.title, "from": str(period.first), "to": str(period.last or "")}
        self.typed |= {name: getattr(period, name) or "" for name in _CHOICES}
        for weekday, row in period.week.items():
            values = {key: str(value) for key, value in row.items() if key != "band"}
            if "band" in row:
                values |= {end: f"{score:.12g}" for end, score in read_band(row["band"])._asdict().items()}
            self.typed |= {f"{WEEKDAYS[weekday]} {key}": value for key, value in values.items()}

    def period(self, game: AnyGame) -> Period:
        """Return the period that the form describes, or raise `InputError`."""
        if not self.typed["title"].strip():
            raise InputError("Give the period a title.")
        values: dict[str, object] = {name: self.typed[name] for name in ("title", "from", "to", *_CHOICES)}
        rows = {DAY_KEYS[weekday]: self._row(WEEKDAYS[weekday]) for weekday in self.weekdays}
        values |= {"week": {day: row for day, row in rows.items() if row}}
        pictures = {self.picture.path: self.picture.board} if self.picture else {}
        try:
            return read_period(values | {"keep": next(iter(pictures), "")}, game, pictures.__getitem__)
        except InputError as error:
            raise InputError(f"The period “{self.typed['title'].strip():.80}” was not saved: {error}.") from None

    def _row(self, day: str) -> Mapping[str, object]:
        fields = {name.removeprefix(f"{day} "): text for name, text in self.typed.items() if name.startswith(f"{day} ")}
        row: dict[str, object] = {key: text for key, text in fields.items() if text.strip()}
        band = [row.pop(end) for end in ("low", "high") if end in row]
        if len(band) == 1:
            raise InputError(f"Give {day} both its lowest and its highest score, or neither.")
        return row | ({"band": band} if band else {})
