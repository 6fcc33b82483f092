"""The steps that count the beam's straight runs, and those that say which lines it still wants."""

from collections.abc import Sequence
from itertools import groupby

from studio.core.words import counted, listed
from studio.games.beamzag.difficulty import words
from studio.games.beamzag.difficulty.knowledge import Fact, Kind, Knowledge, Want
from studio.games.beamzag.difficulty.shading import Leg, count_before, legs_of, letter_of
from studio.games.beamzag.difficulty.view import View
from studio.games.beamzag.solver.squares import AXIS, BACK, EMPTY

_MOST_SPELT_OUT = 6  # mirrors, for which a sentence names each run
_MOST_LISTED, _MOST_GEMS_LISTED = 5, 3  # letters. More are given as a range
_CAVEATS = {
    "a gem": " Mirrors cannot cover a gem.",
    "known light": " Mirrors cannot block known light.",
    "gems or light": " Gems and light bar mirrors.",
}


def want_text(view: View, known: Knowledge, fact: Fact) -> str:
    (want,) = fact.wants
    line, other, letter = words.line(view, want.axis), words.line(view, want.axis ^ AXIS), letter_of(known, want)
    closed = [square for square in known.ahead(want.source, want.heading) if known.grid[square] != EMPTY]
    if want.source in known.gems and not known.is_crossed(want.source):
        side = words.beside(view, known, want.source, want.heading)
        text = f"Light takes this gem's {line}, or its {other}, which needs a mirror {side}."
        return f"{text}{_CAVEATS.get(words.obstacles(known, closed, want.axis), '')} So it uses a {letter} {line}."
    lines = f"a {letter} {line}" if len(want.lines) > 1 else f"this {line}"
    text = f"{words.start(view, known, want.source, want.heading)} light must turn onto {lines}."
    return f"{text} It cannot turn on {barred}." if (barred := words.obstacles(known, closed, want.axis)) else text


def ends_text(view: View, fact: Fact) -> str:
    line = words.line(view, fact.axes[0])
    return f"Light needs one mirror to enter a {line}, and one to leave. A laser or socket facing along it saves one."


def count_text(view: View, known: Knowledge, fact: Fact) -> str:
    legs = legs_of(view, known, fact)
    if fact.kind is Kind.LEG_A_GEM:
        return f"{_all_runs(known)} Light already needs {_named([leg for leg in legs if not leg.gem])}."
    if fact.kind is Kind.GEMS_LINES:
        return _gems_take_the_rest([leg for leg in legs if leg.gem])
    word = words.line(view, fact.axes[0])
    if want := settled_want(known, fact):
        return f"That settles which {letter_of(known, want)} {word} is used, so the others drop out."
    return _alternation(view, known, fact, legs) if known.alternates else _mirrors_needed(known, word, legs)


def settled_want(known: Knowledge, count: Fact) -> Want | None:
    """Return the want of the count before, if this count differs from it only in knowing that want's line."""
    earlier = count_before(known, count)
    gone = [want for want in earlier.wants if want not in count.wants] if earlier else []
    return gone[0] if earlier and len(gone) == 1 and len(earlier.wants) == len(count.wants) + 1 else None


def _all_runs(known: Knowledge) -> str:
    tray, runs = known.packed.tray, sum(known.legs)
    give = f"{counted(tray, 'mirror')} give{'s' * (tray == 1)}"
    if known.alternates:
        return f"{give} only {runs} runs."
    return f"{give} {'two beams ' * (len(known.ports) > 2)}at most {runs} lines."


def _gems_take_the_rest(gems: Sequence[Leg]) -> str:
    so = "so unshaded lines get none."
    if len(gems) == 1:
        return f"Gem {gems[0].letter} is on none of those. It takes the other run, {so}"
    names = _named(gems) if len(gems) <= _MOST_GEMS_LISTED else f"{gems[0].letter} to {gems[-1].letter}"
    return f"Gems {names} are on none of those, and share no line. They take the other {len(gems)} runs, {so}"


def _alternation(view: View, known: Knowledge, fact: Fact, legs: Sequence[Leg]) -> str:
    """Count a lone beam's rows or columns, which take turns."""
    tray, word = known.packed.tray, words.line(view, fact.axes[0])
    give = f"{counted(tray, 'mirror')} give{'s' * (tray == 1)} {tray + 1}"
    first = words.line(view, known.inward[0] & AXIS)
    names = _named(legs) if len(legs) > 1 else _named(legs).replace("one", "a")
    # A player who has a mirror down, or has seen a count, needs less spelt out.
    if known.counts or tray > _MOST_SPELT_OUT or any(each.kind is Kind.SKETCHED for each in known.facts):
        order = f", {first} first" * (2 * len(legs) <= tray)
        return f"{give} alternating runs{order}. Only {counted(len(legs), word)}: {names}."
    runs = ", ".join(words.line(view, (known.inward[0] + run) & AXIS) for run in range(tray + 1))
    return f"{give} runs: {runs}. Light's only {word}{'s' * (len(legs) > 1)}: {names}."


def _mirrors_needed(known: Knowledge, word: str, legs: Sequence[Leg]) -> str:
    """Count rows or columns by the mirrors at their ends, which holds for twins too, and if a mirror is hit twice."""

    def needed(leg: Leg) -> int:
        cells = known.cells_of(leg.lines[0])
        return sum(end not in known.ports for end in (cells.start - cells.step, cells.start + len(cells) * cells.step))

    tray, total = known.packed.tray, sum(map(needed, legs))
    if known.is_odd:
        so = f"That leaves {tray - total} of {tray}, so no other {word} can get its two."
    else:
        so = f"That is all {tray}, so only these {word}s, once each."
    groups = [(number, list(group)) for number, group in groupby(sorted(legs, key=needed), needed)]
    # The first sentence that fits is taken. The verb is the first thing to go, after its first use.
    texts = [
        "; ".join(
            _needs(number, some, not index, says_need or not index) for index, (number, some) in enumerate(groups)
        )
        for says_need in (True, False)
    ]
    texts.append(f"So {_named(legs)} need {total} mirrors")
    text = next((text for text in texts if words.fits_a_frame(f"{text}. {so}")), texts[-1])
    return f"{text[0].upper()}{text[1:]}. {so}"


def _needs(number: int, legs: Sequence[Leg], says_mirror: bool, says_need: bool) -> str:
    """Return a clause such as "A and B need one mirror each"."""
    amount = (("no mirror", "one mirror", "two mirrors") if says_mirror else ("none", "one", "two"))[number]
    verb = f" need{'s' * (len(legs) == 1)}" * says_need
    return f"{_named(legs)}{verb} {amount}{' each' * (len(legs) > 1 and number > 0)}"


def _named(legs: Sequence[Leg]) -> str:
    """Return a list such as "A, B and one Y"."""
    letters = [leg.name for leg in legs if leg.name == leg.letter]
    is_a_range = len(letters) > _MOST_LISTED and ord(letters[-1]) - ord(letters[0]) == len(letters) - 1
    shown = [f"{letters[0]} to {letters[-1]}"] if is_a_range else letters
    return listed([*shown, *(leg.name for leg in legs if leg.name != leg.letter)])


def sources_along(known: Knowledge, axes: Sequence[int]) -> tuple[int, ...]:
    """Return the ports, gems and mirrors from which light is known to run along some axes."""
    ports = (port for port, heading in zip(known.ports, known.inward, strict=True) if heading & AXIS in axes)
    pieces = [
        square
        for square in (*known.gems, *known.mirrors)
        if any(known.is_lit(square, axis) or known.is_lit(square, axis ^ BACK) for axis in axes)
    ]
    return (*ports, *pieces)
