"""A Beamzag board: gems and walls, one or two beams, and a tray."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import permutations, product
from typing import NamedTuple, Self

from studio.core.board import EMPTY, Board, Labels, digest, reframed_grid
from studio.core.errors import BoardError
from studio.core.geometry import Cell, Port, Size, ports, side_length
from studio.core.symmetry import SYMMETRIES, Symmetry
from studio.core.words import place

GEM, WALL, MIRRORS = "*", "#", "/\\"
NAMES = {GEM: "gem", WALL: "wall", "/": "mirror", "\\": "mirror"}
LARGEST_TRAY = 20
FIXTURES = ("laser", "socket", "second laser", "second socket")
_TWIN_LABELS = ("round laser", "round socket", "square laser", "square socket")


class Beam(NamedTuple):
    laser: Port
    socket: Port


@dataclass(frozen=True, kw_only=True)
class BeamzagBoard(Board):
    game = "beamzag"
    GLYPHS = EMPTY + GEM + WALL + MIRRORS
    PLACED = MIRRORS

    tray: int
    beams: tuple[Beam, ...]

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= self.tray <= LARGEST_TRAY:
            raise BoardError(f"mirrors: a tray of {self.tray}; the limit is 1 to {LARGEST_TRAY}")
        if not 1 <= len(self.beams) <= 2:
            raise BoardError(f"beams: there are {len(self.beams)}; the limit is 1 or 2")
        taken: dict[Port, str] = {}
        for name, port in self.fixtures.items():
            if not 1 <= port.number <= (length := side_length(self.size, port.side)):
                raise BoardError(f'beams: the {name} at "{port}" is off the edge, which runs from 1 to {length}')
            if taken.setdefault(port, name) != name:
                raise BoardError(f'beams: the {taken[port]} and the {name} share the port "{port}"')

    @property
    def fixtures(self) -> Mapping[str, Port]:
        return dict(zip(FIXTURES, (port for beam in self.beams for port in beam), strict=False))

    def fixture_label(self, fixture: str) -> str:
        return fixture_labels(len(self.fixtures))[FIXTURES.index(fixture)]

    def moved(self, fixture: str, port: Port) -> Self:
        """Return the board with a fixture on another port. Whatever stood there takes its old place."""
        if fixture not in self.fixtures:
            return super().moved(fixture, port)
        swap = {self.fixtures[fixture]: port, port: self.fixtures[fixture]}
        return replace(self, beams=paired([swap.get(old, old) for old in self.fixtures.values()]))

    @property
    def puzzle(self) -> Self:
        return replace(self, grid=self.bare_grid, labels=Labels())

    @cached_property
    def fingerprint(self) -> str:
        beams = ";".join(f"{laser}>{socket}" for laser, socket in self.beams)
        return digest(f"beamzag;{self.tray};{beams};{','.join(self.bare_grid)}")

    @cached_property
    def identity(self) -> str:
        return digest(f"{self.tray};{self.normal_form(self.bare_grid)}")

    def normal_form(self, grid: tuple[str, ...]) -> str:
        """Return `grid` and the ports as a text that ignores turns, flips, and the beams' order and direction."""
        grids = {symmetry: symmetry.grid(grid) for symmetry in SYMMETRIES}
        least = min(grids.values())
        ends = min(
            sorted(sorted(str(symmetry.port(self.size, port)) for port in beam) for beam in self.beams)
            for symmetry in SYMMETRIES
            if grids[symmetry] == least
        )
        return f"{least};{ends}"

    def copies(self) -> Iterator[Self]:
        for turned in super().copies():
            for beams in permutations(turned.beams):
                for ways in product(*((beam, Beam(beam.socket, beam.laser)) for beam in beams)):
                    yield replace(turned, beams=ways)

    def transformed(self, symmetry: Symmetry) -> Self:
        beams = paired([symmetry.port(self.size, port) for port in self.fixtures.values()])
        return replace(self, grid=symmetry.grid(self.grid), beams=beams)

    def reframed(self, size: Size, shift: Cell) -> tuple[Self, list[str]]:
        grid, lost = reframed_grid(self, size, shift)
        changes = [f"the {NAMES[self[cell]]} at {place(cell)} is gone" for cell in lost]
        wanted = {
            name: Port(port.side, port.number + shift[1 if port.inward[0] else 0])
            for name, port in self.fixtures.items()
        }
        free = [port for port in ports(size) if port not in wanted.values()]
        for name, port in wanted.items():
            if not 1 <= port.number <= side_length(size, port.side):
                wanted[name] = min(free, key=lambda p: (p.side != port.side, abs(p.number - port.number)))
                free.remove(wanted[name])
                changes.append(f"the {self.fixture_label(name)} moved to {wanted[name]}")
        return replace(self, grid=grid, beams=paired(list(wanted.values()))), changes


def fixture_labels(count: int) -> tuple[str, ...]:
    """Return what the screens call a board's two or four fixtures. Those of twins go by their shapes."""
    return _TWIN_LABELS if count == len(_TWIN_LABELS) else FIXTURES[:count]


def paired(ends: list[Port]) -> tuple[Beam, ...]:
    return tuple(map(Beam, ends[::2], ends[1::2]))
