"""An exact solver for impartial games.

>>> import grundy
>>> grundy.solve("nim 3 4 5").nimber
2
"""

from . import _core
from ._catalog import game_info, games, judge, judges
from ._context import Context, Options, Rules
from ._errors import InputError, InputWarning, LimitReached, Stop
from ._game import Game, Sum, game
from ._nimbers import nim_inverse, nim_power, nim_product, nim_sum
from ._position import Move, Part, Position
from ._progress import Progress
from ._questions import (
    advise,
    ask,
    check,
    count,
    guess,
    period,
    prove,
    quotient,
    solve,
    solve_batch,
)
from ._results import (
    Advice,
    Answer,
    CheckAnswer,
    CountAnswer,
    Counterexample,
    GameInfo,
    Guess,
    GuessAnswer,
    JudgeInfo,
    Outcome,
    Period,
    PeriodAnswer,
    ProveAnswer,
    QuotientAnswer,
    Reply,
    Step,
    Successor,
)
from ._survey import QuotientRow, Survey, SurveyRow, survey
from ._table import Summary, Table, table, tabulate

__version__: str = _core.version

__all__ = [
    "Advice",
    "Answer",
    "CheckAnswer",
    "Context",
    "CountAnswer",
    "Counterexample",
    "Game",
    "GameInfo",
    "Guess",
    "GuessAnswer",
    "InputError",
    "InputWarning",
    "JudgeInfo",
    "LimitReached",
    "Move",
    "Options",
    "Outcome",
    "Part",
    "Period",
    "PeriodAnswer",
    "Position",
    "Progress",
    "ProveAnswer",
    "QuotientAnswer",
    "QuotientRow",
    "Reply",
    "Rules",
    "Step",
    "Stop",
    "Successor",
    "Sum",
    "Summary",
    "Survey",
    "SurveyRow",
    "Table",
    "advise",
    "ask",
    "check",
    "count",
    "game",
    "game_info",
    "games",
    "guess",
    "judge",
    "judges",
    "nim_inverse",
    "nim_power",
    "nim_product",
    "nim_sum",
    "period",
    "prove",
    "quotient",
    "solve",
    "solve_batch",
    "survey",
    "table",
    "tabulate",
]
