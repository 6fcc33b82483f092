"""What a column or a word of a table can stand for, and the headings and words whose meaning is certain."""

import re
from unicodedata import normalize

IGNORE, BLANK = "ignore", "(blank)"
PAGE_EVENT = "puzzle-studio-play"  # the `type` of each event that the playable page sends
ROLES = {
    "date": "the puzzle’s date",
    "number": "the puzzle’s number",
    "fingerprint": "the puzzle’s fingerprint",
    "seconds": "the time in seconds",
    "milliseconds": "the time in milliseconds",
    "minutes": "the time in minutes",
    "minutes_seconds": "the time as minutes:seconds",
    "outcome": "the outcome",
    "event": "the event",
    "gave_up": "whether the player gave up",
    "tester": "the tester’s name",
    "player": "the player’s id",
    "id": "the play’s id",
    "count": "the number of such plays",
    "taps": "taps",
    "hints": "a player’s hints",
    "segment": "a segment of the players",
    "players": "the number of players",
    "started": "the number who started",
    "solved": "the number who solved it",
    "failed": "the number who did not solve it",
    "solve_rate": "the solve rate",
    "failure_rate": "the failure rate",
    "median_seconds": "the median time in seconds",
    "median_milliseconds": "the median time in milliseconds",
    "median_minutes": "the median time in minutes",
    "flawless": "the number of flawless solves",
    "flawless_rate": "the flawless rate",
    "total_hints": "the total of hints",
    "hint_rate": "the share who took a hint",
    IGNORE: "nothing",
}
UNITS = {"seconds": 1.0, "milliseconds": 0.001, "minutes": 60.0, "minutes_seconds": 1.0}
OF_PLAYS = {*UNITS, "gave_up", "tester", "player", "id", "count", "taps", "fingerprint"}
OF_TOTALS = set(list(ROLES)[list(ROLES).index("players") : -1])

# What a word of an outcome or an event can mean, and then what a segment's label can.
MEANINGS = {
    "started": "a start",
    "unfinished": "a play left unfinished",
    "out_of_time": "running out of time",
    "gave_up": "giving up",
    "won": "a win",
    IGNORE: "a row to skip",
}
LABEL_MEANINGS = {"overall": "all the players", "segment": "some of the players", IGNORE: MEANINGS[IGNORE]}
DATE_ORDERS = {"day_first": "dates with the day first", "month_first": "dates with the month first"}
ALL_MEANINGS = MEANINGS | LABEL_MEANINGS | DATE_ORDERS

YES = {"1", "1.0", "true", "t", "yes", "y", "x", "✓", "wahr", "vrai", "verdadero", "ja", "oui", "sí", "si", "sim"}
NO = {"0", "0.0", "false", "f", "no", "n", "✗", "falsch", "faux", "falso", "nein", "nee", "non", "não"}
_SPELLINGS = {
    "won": "won, win, solved, solve, success, successful, succeeded, complete, completed, finished, done, cleared, "
    "correct, passed, victory, flawless, perfect",
    "gave_up": "gave up, give up, gaveup, giveup, given up, quit, surrendered, forfeit, forfeited, resigned, revealed, "
    "skipped, failed, fail, failure, lost, loss, lose",
    "unfinished": "unfinished, unsolved, not solved, incomplete, abandoned, left, dnf, did not finish, "
    "in progress, playing",
    "out_of_time": "out of time, timeout, time out, timed out, expired",
    "started": "start, started",
}
WORDS = {word: meaning for meaning, words in _SPELLINGS.items() for word in words.split(", ")}
# With no prefix but these, since a `level_end` or a `level_complete` may be sent for a loss too.
WORDS |= {
    f"{what} {word}": WORDS[word]
    for what in ("level", "puzzle", "game")
    for word in ("start", "started", "won", "solved", "gave up", "failed", "abandoned")
}

UNIT_WORDS = {
    "milliseconds": "(ms|msecs?|millis|milliseconds)",
    "seconds": "(s|secs?|seconds)",
    "minutes": "(mins?|minutes)",
}
_TIME = (
    "((solve|solving|completion|play|active|elapsed) )?(time|duration)( taken| spent| to solve)?|elapsed|active|solve"
)
_OF = "((n|num|number of|total|unique|distinct|daily|daily active|active) )?"
_RATE = " (rate|pct|percent|percentage|rate pct)"
_PUZZLE = "(puzzle|board|daily)"

# Each pattern must match the whole of a heading. Of two for the puzzle, or for the player, the earlier is taken.
_CERTAIN = [
    ("date", f"{_PUZZLE} (date|day)|{_PUZZLE}"),
    ("number", f"{_PUZZLE}( (number|num|no|nr))?"),
    ("date", "date|datum|fecha"),
    ("date", "day|when|(event|play|played) (date|on|at)|(event )?(timestamp|time stamp)|date ?time|created at"),
    *((unit, f"(({_TIME}) (in )?)?{word}") for unit, word in UNIT_WORDS.items()),
    *((f"median_{unit}", f"(median|p50) (({_TIME}) (in )?)?{word}") for unit, word in UNIT_WORDS.items()),
    # These give no unit, so each of their values must.
    ("clock", f"(?!time$)({_TIME})"),
    ("median_clock", f"median( ({_TIME}))?"),
    ("outcome", "outcome|result|(is |has |was )?(solved|won|win|success)"),
    ("outcome", "(is |has |was )?completed?"),
    ("status", "status"),
    ("event", "event( name| type)?"),
    ("gave_up", "gave ?up|quit|abandoned"),
    ("tester", "(play)?tester( name)?"),
    (
        "player",
        "(player|user|distinct|user pseudo|anonymous|client|visitor) ?id|uid|(player |user )?e ?mail( address)?",
    ),
    ("player", "user ?(name)?"),
    ("tester", "player( name)?|nickname"),
    ("id", "(play|attempt) id"),
    ("taps", "taps|moves|clicks"),
    ("hints", "(n |num )?hints( used| taken)?|hint count"),
    ("mean_hints", "(avg|average|mean) hints|hints per player"),
    ("players", f"{_OF}(players|users)|(player|user) count"),
    ("count", "count|event count|(n |number of )?plays"),
    ("started", f"{_OF}(started|starts|starters)"),
    ("solved", f"{_OF}(solved|solvers|solves|wins|winners|completions)"),
    ("solve_rate", f"(solve|solved|win|success|completion){_RATE}|pct solved"),
    ("failure_rate", f"(failure|fail){_RATE}"),
    ("flawless_rate", f"flawless{_RATE}"),
    ("flawless", f"{_OF}flawless( solves)?"),
    ("hint_rate", f"hint{_RATE}"),
    ("total_hints", "total hints"),
    (
        "segment",
        "platform|os|operating system|device( category| type)?|browser|country|region|city|town|language|locale",
    ),
    ("segment", "age( group| bracket)?|gender|(app )?version|segment|cohort|channel"),
    (
        IGNORE,
        "weekday|day of week|title|author|notes?|comments?|remarks?|user agent|attempts|undo count|undos|streak|ip",
    ),
]
_A_PUZZLE = r"puzzle\w*|board|level|daily|edition|challenge"
_LOSS = r"not|non|un(solv|finish)\w*|gave|give\w*|quit\w*|abandon\w*|fail\w*|lost|loss\w*|dnf|drop\w*|skip\w*|reveal\w*"
_WIN = r"solv\w*|won|win\w*|success\w*|complet\w*|finish\w*|correct|ok|passed|cleared|gelöst|résolus?|resueltos?"
PLAYERS = "players|users|visitors|people|dau|spieler|joueurs|jugadores"
_A_TIME = rf"\w*time|duration|elapsed|zeit|{'|'.join(UNIT_WORDS.values())}"
# A word inside a heading gives only a proposal. Each row has the words, what must be true of the column's cells, and
# the role to propose in a table of plays and in one of totals. An `other_` role is asked about, and passed over.
HINTS = [
    (_A_PUZZLE, "dated", "date", "date"),
    ("median|med|p50", "numeric", "", "median_seconds"),
    ("remaining|left|limit|best|max|idle|paused?|load|since|until|bonus|zone", "numeric", "other_time", "other_time"),
    (r"hint\w*", "undated", "hints", "total_hints"),
    (_A_TIME, "numeric", "seconds", "other_time"),
    ("event|action|^type$", "coded", "event", "event"),
    (_LOSS, "yes_no", "gave_up", ""),
    (_LOSS, "numeric", "", "failed"),
    (r"flawless|perfect\w*", "numeric", "", "flawless"),
    (f"{_WIN}|status|state|outcome|result|reason|end(ed|ing)?", "coded", "outcome", ""),
    (_WIN, "dated_in_part", "outcome", ""),
    (f"{_WIN}|status|outcome|result", "undated", "other_outcome", ""),
    ("score|points|stars", "lacks_some", "other_score", ""),
    (_WIN, "numeric", "", "solved"),
    (r"start\w*", "whole", "", "started"),
    (rf"{PLAYERS}|plays|sessions|events|freq\w*|weight|^n$", "whole", "count", "players"),
    (rf"{_A_PUZZLE}|^(day|game)( n\w+)?$|^(num\w*|no|nr)$", "numbered", "number", "number"),
    (f"({_A_PUZZLE}) (id|key|slug|code)", "undated", "other_puzzle", "other_puzzle"),
    ("^((game|run|round|result) )?(id|uuid)$", "undated", "id", ""),
    (r"u?u?id|e ?mail|user\w*|player|device|session|name", "undated", "player", ""),
    ("^name$", "coded", "tester", ""),
    ("build|version|variant|group|bucket|tier|app", "whole", "", "segment"),
    ("count", "whole", "", "players"),
]
# A word inside an unknown event gives a proposal for its meaning.
EVENT_HINTS = [
    (r"\b(tutorial|session|ad|app|page|screen|hint|share|first|video|purchase)\b", IGNORE),
    (r"\b(start|begin|began)", "started"),
    (r"\b(fail|quit|give|gave|abandon|lost|lose|skip|reveal)", "gave_up"),
    (r"\b(end|complet|solv|won|win|finish|success|clear)", "won"),
]
_CONTAINER = re.compile(r"^((event |user )?(properties|props|params|data|payload|context) )+")
OVERALL = re.compile(  # the label of a row that counts the other segments' players again
    r"\W*(all|any|overall|(grand |sub)?totals?|(ins)?gesamt|summe|alle|todos|tous|total[ei]|totaal|合計)\W*|\*"
    r"|all (platforms|devices|users|players|countries|ages|regions|versions|segments|browsers)"
)
NOT_DAILY = {"archive", "archived", "practice", "replay", "tutorial", "training", "endless", "custom", "test", "bot"}
# These differ between two exports of the same plays.
VOLATILE = re.compile(r"^(row|row number|index|rank|unnamed.*)?$|export|download|generated|report|as of|snapshot")


def words_of(heading: str) -> str:
    """Return a heading as plain words: `medianTime (s)` gives `median time s`. Stored files depend on the result."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", normalize("NFKC", heading[:200])).lower()
    return " ".join(re.findall(r"[^\W_]+", spaced.replace("%", " pct ")))


def known_as(heading: str) -> list[tuple[int, str]]:
    """List what the whole of a heading can be, each with its rank, the lowest first. The values settle which it is."""
    words = _CONTAINER.sub("", words_of(heading))
    return [(rank, role) for rank, (role, pattern) in enumerate(_CERTAIN) if re.fullmatch(pattern, words)]


def names_the_puzzle(heading: str) -> bool:
    return any(rank < 2 for rank, _ in known_as(heading))


def family(role: str) -> str:
    """Return one name for the roles of which a table can use only one."""
    return "time" if role.removeprefix("median_") in UNITS else {"number": "date", "tester": "player"}.get(role, role)
