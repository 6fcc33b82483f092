"""The one gallery: boards that arrive as they are found, to sort, filter, choose and keep."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from markupsafe import Markup

from studio.core.board import Board
from studio.core.errors import Cancelled
from studio.core.recipe import Band
from studio.core.watch import Progress, Watch, compiling
from studio.core.words import counted
from studio.ui.cards import Offer, offer_card, offer_figures, solve_path
from studio.ui.kit.controls import button, chip, progress, remark, select, switch
from studio.ui.kit.frame import Frame
from studio.ui.kit.html import Handler, act, h
from studio.ui.kit.jobs import Job
from studio.workspace.series.settings import Settings

BATCH = 12
_ORDERS = {"best": "Best first", "interest": "Most interesting", "easiest": "Easiest first", "hardest": "Hardest first"}


# Run in the background, and read only as far as the designer asks, so it may be endless. It may raise `Refused`.
Source = Callable[[Watch], Iterable[Offer]]


@dataclass
class _Search:
    source: Source
    offers: list[Offer] = field(default_factory=list)
    wanted: int = BATCH
    progress: Progress | None = None
    ending: Exception | None = None  # why it stopped early


class GalleryDialog:
    """A dialog. `like` gives the source of boards near one, and `keep` saves boards as unscheduled drafts.

    A choice closes it, unless `chosen` is given, which tells the boards to show as taken.
    """

    def __init__(
        self,
        frame: Frame,
        settings: Settings,
        title: str,
        choose: Handler[Board],
        *,
        like: Callable[[Board], Source] | None = None,
        keep: Handler[Sequence[Board]] | None = None,
        chosen: Callable[[Board], bool] | None = None,
        band: Band | None = None,
        advice: str = "",
        answers: bool = True,
    ) -> None:
        self._frame, self._settings, self._title, self._band, self._advice = frame, settings, title, band, advice
        self._choose, self._like, self._keep, self._chosen = choose, like, keep, chosen
        self.notes: list[str] = []  # a source may add what it cannot offer
        self._model, self._job = settings.game.difficulty.model, Job(frame.guard)
        self._searches: list[_Search] = []  # each "more like this" adds one
        self._marked: dict[str, Board] = {}  # by fingerprint, as are the kept
        self._kept: set[str] = set()
        self._order, self._motif, self._answers = "best", "", answers

    def open(self, source: Source) -> None:
        self._searches.append(_Search(source))
        self._motif = ""
        self._start()

    # Searching

    def _start(self) -> None:
        search = self._searches[-1]
        search.ending = search.progress = None
        found_before = len(search.offers)

        def work(watch: Watch) -> None:
            for offer in islice(search.source(watch), found_before, None):
                self._frame.guard(arrive, offer, watch)
                while len(search.offers) >= search.wanted and not watch.cancelled:
                    time.sleep(0.1)
                watch.check()

        def arrive(offer: Offer, watch: Watch) -> None:
            if not watch.cancelled and all(each.board.fingerprint != offer.board.fingerprint for each in search.offers):
                search.offers.append(offer)
                self._draw()

        def report(state: Progress) -> None:
            search.progress = state
            self._draw()

        def end(error: Exception | None) -> None:
            search.ending = error
            self._draw()

        self._job.start(work, end, progress=report, failed=end)
        self._draw()

    def _more(self) -> None:
        self._searches[-1].wanted = len(self._searches[-1].offers) + BATCH
        if self._job.running:
            self._draw()
        else:
            self._start()

    def _back(self) -> None:
        self._job.abandon()
        self._searches.pop()
        self._searches[-1].ending, self._motif = Cancelled(), ""
        self._draw()

    # Drawing

    def redraw(self) -> None:
        if self._frame.shows_dialog(self._closed):
            self._draw()

    def _rank(self, offer: Offer) -> tuple[float, ...]:
        """Return an offer's sort key. The best offers are fair, change least, and are within the band."""
        score, interest = self._settings.score(offer.rating.metrics), offer.rating.interest
        strays = bool(self._band and not self._band.holds(score))
        best = not offer.fair, len(offer.cells), strays, -interest
        return {"interest": (-interest,), "easiest": (score,), "hardest": (-score,)}.get(self._order, best)

    def _draw(self) -> None:
        search = self._searches[-1]
        offers = sorted((o for o in search.offers if not self._motif or self._motif in o.rating.motifs), key=self._rank)
        body = h("div.gallery", map(self._card, offers), role="group", aria_label="Offers")
        if not (search.offers or self._job.running or isinstance(search.ending, Cancelled)):
            why = remark("info", h("b", "Nothing was found. "), search.ending)
            back = button("Back", self._back if self._searches[1:] else self._frame.close_dialog, autofocus=True)
            return self._frame.dialog(self._title, why, h("div.actions", back), on_close=self._closed)
        self._frame.dialog(
            self._title,
            self._bar(search),
            h("div.gallery-notes", [remark("info", text) for text in dict.fromkeys(self.notes)]),
            h("div.scroll.gallery-offers", body),
            self._foot(search),
            wide=True,
            on_close=self._closed,
        )

    def _bar(self, search: _Search) -> Markup:
        counts = {name: sum(name in offer.rating.motifs for offer in search.offers) for name in self._model.motifs}
        motifs = {name: f"{self._model.motifs[name].label} ({count})" for name, count in counts.items() if count}
        band = self._band and f"The band is {self._band}."
        return h(
            "div.row.gallery-bar",
            len(self._searches) > 1 and button("Back", self._back, icon="left"),
            h("p.muted.grow", self._advice or "Click a board to take it.", " ", band),
            select("Order", _ORDERS, self._order, self._sort),
            select("Motif", {"": "Any motif", **motifs}, self._motif, self._filter),
            switch("Hide answers", not self._answers, self._hide_answers),
        )

    def _card(self, offer: Offer) -> Markup:
        board, score = offer.board, self._settings.score(offer.rating.metrics)
        motifs = ", ".join(motif.label for name, motif in self._model.motifs.items() if name in offer.rating.motifs)
        chosen = bool(self._chosen and self._chosen(board))
        figures = [
            chosen and chip("Chosen", "good", "check"),
            offer.caption and h("b", offer.caption),
            offer_figures(score, offer.rating.interest, self._band),
            self._answers and solve_path(self._model, offer.rating),
            self._answers and h("span.muted.clip", motifs or "No motif", title=motifs),
        ]
        kept = chosen or board.fingerprint in self._kept
        mark = h(
            "input",
            type="checkbox",
            checked=kept or board.fingerprint in self._marked,
            disabled=kept,
            data_change=act(self._mark, board),
        )
        return h(
            "div.gallery-card",
            offer_card(self._frame.palette, offer, figures, act(self._take, board), self._answers),
            h(
                "div.row.spread",
                self._keep and h("label.row", mark, "Kept" if kept else "Keep"),
                self._like and button("More like this", act(self._open_like, board), kind="small quiet"),
            ),
            id=f"ps-offer-{board.fingerprint}",
        )

    def _foot(self, search: _Search) -> Markup:
        found, ending = counted(len(search.offers), "board"), search.ending
        more = button("Show more", self._more, icon="plus")
        if self._job.running and len(search.offers) < search.wanted:
            text = f"{found} so far" if search.offers or not search.progress else search.progress.text
            if compiling.is_set():
                text += ". Compiling, which only the first run waits for"
            state = [h("div.grow", progress(Progress(text, len(search.offers) / search.wanted or None), self._stop))]
        elif self._job.running or isinstance(ending, Cancelled):
            state = [more, h("span.note.grow", found)]
        else:
            last = search.offers and remark("info", f"{found}. {ending or 'No more were found.'}")
            state = [h("div.grow", last)]
        label = f"Keep {counted(len(self._marked), 'draft')}" if self._marked else "Keep as drafts"
        why = "Save the boards that are ticked, with no date"
        keep = self._keep and button(label, self._keep_marked, icon="save", title=why, disabled=not self._marked)
        return h("div.row.gallery-foot", state, keep, role="status")

    # What the controls do

    def _stop(self) -> None:
        self._job.abandon()
        self._searches[-1].ending = Cancelled()
        self._draw()

    def _sort(self, order: str) -> None:
        self._order = order
        self._draw()

    def _filter(self, motif: str) -> None:
        self._motif = motif
        self._draw()

    def _hide_answers(self, hidden: bool) -> None:
        self._answers = not hidden
        self._draw()

    def _mark(self, board: Board, on: bool) -> None:
        self._marked.pop(board.fingerprint, None)
        if on:
            self._marked[board.fingerprint] = board
        self._draw()

    def _keep_marked(self) -> None:
        if self._keep:
            self._keep(list(self._marked.values()))
        self._kept.update(self._marked)
        self._marked = {}
        self.redraw()

    def _closed(self) -> None:
        """Keep the boards that are ticked, however the dialog was closed."""
        self._job.abandon()
        if self._marked:
            self._keep_marked()

    def _open_like(self, board: Board) -> None:
        if self._like:
            self.open(self._like(board))

    def _take(self, board: Board) -> None:
        self._marked.pop(board.fingerprint, None)
        if self._chosen:
            if not self._chosen(board):
                self._choose(board)
            return self.redraw()
        self._frame.close_dialog()
        self._choose(board)
