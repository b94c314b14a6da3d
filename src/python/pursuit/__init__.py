"""Solves turn-based pursuit games on graphs exactly.

>>> import pursuit
>>> pursuit.least("dodecahedron", "cops", "cops")
3
>>> pursuit.solve({0: [1], 1: [0, 2], 2: [1]}).winner
'mouse'
"""

from pursuit._native import VERSION, CheckError, Error, InputError, LimitError, UsageError
from pursuit._positions import Move, Position, Value
from pursuit._solution import Solution
from pursuit._solving import least, load, solve
from pursuit._sweep import sweep

__version__ = VERSION
__all__ = [
    "CheckError",
    "Error",
    "InputError",
    "LimitError",
    "Move",
    "Position",
    "Solution",
    "UsageError",
    "Value",
    "least",
    "load",
    "solve",
    "sweep",
]
