"""Which plays say something of a board's difficulty."""

from collections.abc import Sequence

from studio.results.plays import PlayLog

OWN, REPLAY = "by the board’s own designer", "on a board that the tester had played already"


def left_out(logs: Sequence[PlayLog]) -> list[str | None]:
    """Return, for each play, why it says nothing of its board's difficulty, or None if it does.

    Logs carry no clock time, so a tester's longest play of a board is taken for the first.
    """
    first: dict[tuple[str, str], PlayLog] = {}
    for log in sorted((log for log in logs if log.tester), key=lambda log: (log.own, log.progress[1], log.id)):
        first[log.board.fingerprint, log.tester.casefold()] = log

    def reason(log: PlayLog) -> str | None:
        replay = log.tester and first[log.board.fingerprint, log.tester.casefold()] is not log
        return OWN if log.own else REPLAY if replay else None

    return list(map(reason, logs))
