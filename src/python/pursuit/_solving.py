"""The functions that answer for one graph."""

from __future__ import annotations

import os
from numbers import Real
from typing import Any, NamedTuple

from pursuit import _native
from pursuit._graphs import convert
from pursuit._labels import Labels
from pursuit._options import Request, encode_path, require
from pursuit._positions import read_value
from pursuit._rulesets import Ruleset, Source, ruleset_for
from pursuit._solution import Solution


def _solve(rules: Ruleset, game: _native.Game, labels: Labels, request: Request) -> Solution:
    native, graph, value = _native.solve(rules.native, *game, request.options.reachable)
    rules.note_files()
    if game[0] is None:
        labels = labels.of_graph(graph)
    return Solution(native, labels, rules.winners, read_value(value, rules.winners))


def solve(graph: object = None, ruleset: Source = "catmouse", **keywords: Any) -> Solution:
    """Solves a game.

    The graph is one of networkx or Sage, a dict of lists, a list of edges, or a path, name or
    literal that the engine takes. It is None if the ruleset has a board. The ruleset is a bundled
    name, a path or Lua text. Keywords set its parameters, and the options directed, input_format,
    columns, header, threads, memory, timeout, solver, symmetry, seed and reachable.
    """
    request = Request.of(keywords)
    rules = ruleset_for(ruleset, request.options)
    labels = convert(graph, request.options)
    return _solve(rules, rules.game(labels, request), labels, request)


def load(path: Source, graph: object = None, **keywords: Any) -> Solution:
    """Opens a saved solution.

    Labels come back as integers, strings, and tuples of those. For any others, give the graph that
    was solved. Keywords are as for solve().
    """
    request = Request.of(keywords)
    name = os.path.abspath(os.fsdecode(encode_path(path)))
    if not _native.is_saved(os.fsencode(name)):
        cause = "this is no saved solution" if os.path.exists(name) else "there is no such file"
        raise _native.InputError(f"{os.fspath(path)}: {cause}")
    rules = Ruleset(name, request.options)
    labels = convert(graph, request.options)
    return _solve(rules, (None, rules.settings(labels, request)), labels, request)


class Goal(NamedTuple):
    """What least() seeks; or without a parameter, the value of the start."""

    param: str | None
    player: str | None
    at_least: float | None

    def make_request(self, keywords: dict[str, Any]) -> Request:
        require(self.param, str, "this takes the name of a parameter")
        require(self.player, str | None, "player takes a name")
        if self.at_least is not None and not (
            isinstance(self.at_least, Real) and float(self.at_least) > 0
        ):
            raise _native.UsageError(f"at_least takes a number above 0, not {self.at_least!r}")
        named = [name for name in ("player", "at_least") if getattr(self, name) is not None]
        request = Request.of(keywords, *named)
        if (name := str(self.param).partition("=")[0]) in request.params:
            raise _native.UsageError(f"{name} is what is sought, so it takes no value")
        return request

    def answer(
        self, rules: Ruleset, games: tuple[_native.Game, ...], proof: Source | None = None
    ) -> list[_native.Evaluation | int | _native.Error | None]:
        chance, path = float(self.at_least or 0), encode_path(proof or "")
        return _native.answer(rules.native, games, self.param, self.player, chance, path)


def least(
    graph: object,
    ruleset: Source,
    param: str,
    *,
    player: str | None = None,
    at_least: float | None = None,
    proof: Source | None = None,
    **keywords: Any,
) -> int | None:
    """The least value of an integer parameter at which the player wins, or None.

    `param` is a name, or has a range as in "cops=2..4". The player is the first by default. In a
    game of chance, `at_least` is the chance that is enough. `proof` is a path for a proof of both
    bounds. The rest is as for solve().
    """
    goal = Goal(param, player, at_least)
    request = goal.make_request(keywords)
    rules = ruleset_for(ruleset, request.options)
    [answer] = goal.answer(rules, (rules.game(convert(graph, request.options), request),), proof)
    rules.note_files()
    if isinstance(answer, _native.Error):
        raise answer
    assert not isinstance(answer, tuple)
    return answer
