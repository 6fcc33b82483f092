"""A collection: boards in order, in titled sections, with no dates. Every edit returns a new one."""

from collections.abc import Collection as Several
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from studio.workspace.series.branding import Branding

MOST_BOARDS, MOST_SECTIONS = 5_000, 200


class Section(NamedTuple):
    title: str = ""
    boards: tuple[str, ...] = ()  # their files' names
    text: str = ""  # an introduction


class Position(NamedTuple):
    """Both count from 0."""

    section: int
    board: int


@dataclass(frozen=True)
class Collection:
    branding: Branding
    sections: tuple[Section, ...] = (Section(),)

    @property
    def boards(self) -> list[str]:
        return [name for section in self.sections for name in section.boards]

    @property
    def positions(self) -> list[Position]:
        """The position of each board, in order."""
        return [Position(s, b) for s, section in enumerate(self.sections) for b in range(len(section.boards))]

    def with_section(self, index: int, section: Section) -> "Collection":
        """Return the collection with one section replaced. An index past the last adds the section."""
        return replace(self, sections=(*self.sections[:index], section, *self.sections[index + 1 :]))

    def without_section(self, index: int) -> "Collection":
        return replace(self, sections=self.sections[:index] + self.sections[index + 1 :] or (Section(),))

    def section_moved(self, index: int, to: int) -> "Collection":
        others = self.sections[:index] + self.sections[index + 1 :]
        return replace(self, sections=(*others[:to], self.sections[index], *others[to:]))

    def inserted(self, names: Sequence[str], at: Position) -> "Collection":
        boards = self.sections[at.section].boards
        return self._holding(at.section, (*boards[: at.board], *names, *boards[at.board :]))

    def appended(self, names: Sequence[str], section: int) -> "Collection":
        return self._holding(section, (*self.sections[section].boards, *names))

    def removed(self, at: Position) -> "Collection":
        boards = self.sections[at.section].boards
        return self._holding(at.section, boards[: at.board] + boards[at.board + 1 :])

    def moved(self, start: Position, end: Position) -> "Collection":
        """Return the collection with the board at `start` moved to `end`."""
        return self.removed(start).inserted([self.sections[start.section].boards[start.board]], end)

    def ordered(self, scores: Mapping[str, float], sections: Several[int]) -> "Collection":
        """Sort the boards of some sections, easiest first.

        Each section keeps its length, and unrated boards go last.
        """
        names = (name for index in sections for name in self.sections[index].boards)
        rising, result = iter(sorted(names, key=lambda name: scores.get(name, inf))), self
        for index in sections:
            result = result._holding(index, tuple(next(rising) for _ in self.sections[index].boards))
        return result

    def _holding(self, index: int, boards: tuple[str, ...]) -> "Collection":
        return self.with_section(index, self.sections[index]._replace(boards=boards))
