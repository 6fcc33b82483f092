"""A lone beam's lefts and rights, written as binary digits, and which of them suit a board."""

import re
from itertools import pairwise, product
from random import Random

LEAST_TWISTING_TRAY = 4
# A board's level is its tray plus its mean side: 7 for a default Monday, 11 for a Thursday and 14 for a Saturday.
ROUNDABOUT_LEVEL = 11  # from here, no route just joins the dots
_DETOURING = re.compile("0000|1111|0011|1100")  # nearly every detour was seen to have one of these runs of turns
_FLIPPED = str.maketrans("01", "10")


def suits(word: str, level: float, detour: bool) -> bool:
    """Return whether a pattern suits a board's level, and has room for a detour if need be."""
    if len(word) < LEAST_TWISTING_TRAY or not (detour or level):
        return True
    if detour:
        return bool(_DETOURING.search(word))
    if level >= ROUNDABOUT_LEVEL:
        # A staircase only joins the dots. The patterns that can make a detour get their turn on the detours.
        return ("00" in word or "11" in word) and not _DETOURING.search(word)
    return len(set(word)) > 1  # a spiral is as hard as a later day's board


def drawn(tray: int, random: Random, part: str) -> str:
    """Return a random pattern with `part` in it. A pattern and its reverse share one chance."""
    while True:
        word = f"{random.getrandbits(tray):0{tray}b}"
        if part and len(part) <= tray:
            start = random.randint(0, tray - len(part))
            word = word[:start] + random.choice((part, part.translate(_FLIPPED))) + word[start + len(part) :]
        if word[::-1] in (word, word.translate(_FLIPPED)) or random.random() < 0.5:
            return word


def in_turn(tray: int, level: float, has_detours: bool, variant: int, random: Random) -> tuple[str, bool]:
    """Return a variant's one of the few patterns that suit a small tray, and whether it is to make a detour."""
    distinct = sorted({min(_forms("".join(turns))) for turns in product("01", repeat=tray)}, reverse=True)
    # The easiest come first. So days with one variant are hard or easy together, and each pattern lets its week rise.
    distinct.sort(key=lambda word: sum(one == other for one, other in pairwise(word)))
    choices = [each for each in product(distinct, (False, True)[: 1 + has_detours]) if suits(each[0], level, each[1])]
    word, detour = choices[variant % len(choices)]
    return random.choice(_forms(word)), detour


def _forms(word: str) -> list[str]:
    """Return a pattern as it is, flipped, reversed, and both."""
    return [form[::way] for form in (word, word.translate(_FLIPPED)) for way in (1, -1)]
