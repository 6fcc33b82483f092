"""Works out what the words in a table's cells mean, and notes those that the designer must be asked about."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from studio.core.errors import InputError
from studio.files.dates import is_date
from studio.results.reading import cells
from studio.results.reading.columns import Column, Reading
from studio.results.reading.roles import BLANK, EVENT_HINTS, IGNORE, MEANINGS, NO, WORDS, YES

# A row's meaning is kept as its place in MEANINGS, where a play that got further comes later.
STARTED, UNFINISHED, OUT_OF_TIME, GAVE_UP, WON, IGNORED = range(len(MEANINGS))
_MOST_WORDS = 200


class UncertainWord(NamedTuple):
    text: str  # as the table spells it
    meaning: str  # the designer's answer, or else the proposal
    choices: Mapping[str, str]
    doubt: str  # a sentence, which is empty once the word is answered


class Words:
    def __init__(self, answered: Mapping[str, str]) -> None:
        self.answered = answered
        self.uncertain: dict[str, UncertainWord] = {}

    def ask(self, text: str, proposal: str, doubt: str, choices: Mapping[str, str] = MEANINGS) -> str:
        """Return the designer's answer for an uncertain word. If there is none, note the doubt and use the proposal."""
        if (word := cells.word(text)) not in self.uncertain:
            if len(self.uncertain) == _MOST_WORDS:
                raise InputError(f"there are too many different words; the limit is {_MOST_WORDS}")
            text = BLANK if word == BLANK else text
            doubt = "" if word in self.answered else f"“{text:.40}” {doubt}."
            self.uncertain[word] = UncertainWord(text, self.answered.get(word, proposal), choices, doubt)
        return self.uncertain[word].meaning

    def row_meanings(self, reading: Reading, chunk: pd.DataFrame) -> Any:
        """Return what each row is. It is a win only if nothing in the table could say that it is not."""
        meanings = pd.Series(WON, chunk.index, np.int8)
        event, outcome, gave_up = map(reading.column, ("event", "outcome", "gave_up"))
        if event:
            meanings = event.read(chunk, self._of_event, np.int8)
        if outcome:
            ends = meanings == WON
            if event:  # an event such as `solved` may carry no outcome at all, while a `level_end` does
                has_outcome = ~outcome.read(chunk, cells.is_blank, bool)
                ends &= has_outcome.groupby(event.read(chunk, cells.word)).transform("any")
            meanings[ends] = outcome.read(chunk[ends], partial(self._of_outcome, outcome), np.int8)
        if gave_up:
            ticks = gave_up.read(chunk, cells.count, float)
            if not (event or outcome) and ticks.isna().any():
                meanings[ticks.isna()] = WON if self._blank_is_a_win(gave_up) else UNFINISHED
            meanings[(ticks > 0) & (meanings != IGNORED)] = GAVE_UP
        return meanings

    def _of_event(self, text: str) -> int:
        word = cells.word(text)
        hinted = next((meaning for pattern, meaning in EVENT_HINTS if re.search(pattern, word)), IGNORE)
        return self._meaning(text, IGNORE if word == BLANK else WORDS.get(word), hinted, IGNORE, "an event")

    def _of_outcome(self, column: Column, text: str) -> int:
        word = cells.word(text)
        certain = "unfinished" if word == BLANK or word in NO else WORDS.get(word)
        if not certain and (word in YES or (column.dated and is_date(cells.day(text)))):  # as under "solved at"
            certain = "won"
        return self._meaning(text, certain, "unfinished", "unfinished", "an outcome")

    def _meaning(self, text: str, certain: str | None, proposal: str, fallback: str, kind: str) -> int:
        """Return a word's meaning. An answer overrules a `certain` one, and `fallback` replaces an unfit answer."""
        meaning = certain
        if not meaning or self.answered.get(cells.word(text)) in MEANINGS:
            meaning = self.ask(text, proposal, f"is not {kind} that is known")
        return list(MEANINGS).index(meaning if meaning in MEANINGS else fallback)

    def _blank_is_a_win(self, gave_up: Column) -> bool:
        if gave_up.words & NO:  # the column has another way to say that the player did not give up
            return self.answered.get(BLANK) == "won"
        return self.ask("", "won", f"in “{gave_up.heading:.40}” may be a win") == "won"
