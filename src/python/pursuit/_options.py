"""The keywords that are for the engine, and not for the ruleset."""

from __future__ import annotations

import os
from collections.abc import Mapping
from numbers import Real
from types import UnionType
from typing import Any, NamedTuple

from pursuit import _native
from pursuit._native import UsageError

# The numbers of PursuitSolver and PursuitSymmetry.
_SOLVERS = {"auto": 0, "tile": 1, "explicit": 2, "search": 6}
_SYMMETRIES = {"auto": 0, "on": 1, "off": 2}
_RANGES = {
    "threads": (1, 1024),
    "memory": (1, 2**63),
    "timeout": (1e-9, 1e9),
    "seed": (0, 2**32 - 1),
}


def require(value: object, kind: type | UnionType, what: str) -> None:
    if not isinstance(value, kind):
        raise UsageError(f"{what}, not {value!r}")


def encode_path(path: str | bytes | os.PathLike[str]) -> bytes:
    require(path, str | bytes | os.PathLike, "this takes a name or a path")
    if b"\0" in os.fsencode(path):
        raise UsageError(f"{path!r} is no name or path")
    return os.fsencode(path)


class Options(NamedTuple):
    directed: bool | None = None
    input_format: str | None = None
    columns: str | None = None
    header: str | None = None
    threads: int | None = None
    memory: int | None = None
    timeout: float | None = None
    solver: str = "auto"
    symmetry: str = "auto"
    seed: int = 1
    reachable: bool = False

    def new_session(self, sharers: int = 1) -> _native.Session:
        """With `sharers`, it has one thread and a share of the memory."""
        for name, (low, high) in _RANGES.items():
            value = getattr(self, name)
            if value is not None and not (isinstance(value, Real) and low <= float(value) <= high):
                raise UsageError(f"{name} takes a number from {low} to {high}, not {value!r}")
        for name in "input_format", "columns", "header":
            require(getattr(self, name), str | None, f"{name} takes a string")
        for name, choices in (("solver", _SOLVERS), ("symmetry", _SYMMETRIES)):
            if getattr(self, name) not in choices:
                choice = getattr(self, name)
                raise UsageError(f"{name} is one of {', '.join(choices)}, not {choice!r}")
        return _native.new_session(
            int(self.threads or 0),
            int(self.memory or 0),
            float(self.timeout or 0),
            _SOLVERS[self.solver],
            _SYMMETRIES[self.symmetry],
            int(self.seed or 0),
            sharers,
        )


class Request(NamedTuple):
    options: Options
    named: frozenset[str]  # the options that were given
    params: Mapping[str, object]

    @staticmethod
    def of(keywords: dict[str, Any], *others: str) -> Request:
        """Takes over the keywords. `others` are further options, which the caller has taken."""
        params = keywords.pop("params", None) or {}
        given = {name: keywords.pop(name) for name in keywords.keys() & Options._fields}
        for name, value in given.items():
            require(value, Real | str | None, f"{name} takes a number, a string or a bool")
        return Request(Options(**given), frozenset((*given, *others)), {**keywords, **params})
