"""Values, positions and moves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, NoReturn

from pursuit import _native
from pursuit._labels import Labels, clean
from pursuit._native import UsageError

PIECE, TEAM, VARIABLE, FLAGS, VERTEX_SET, EDGE_SET = range(6)  # PursuitFieldKind
DRAW = 2


@dataclass(frozen=True)
class Value:
    """The result with best play."""

    winner: str | None
    """A player or "draw". None in a game of chance that nobody wins for certain."""
    plies: int | None
    """Until the win. None for a draw, for a win by endless play, and with chance."""
    rounds: int | None
    cost: int | None
    """What is still to be paid, where the rules score by cost."""
    chance: float | None
    """The first player's expected result, in a game of chance."""
    expected: float | None
    """The expected plies, rounds or cost until a win that is certain."""

    def __repr__(self) -> str:
        known = ((field.name, getattr(self, field.name)) for field in fields(self))
        return f"Value({', '.join(f'{name}={x!r}' for name, x in known if x is not None)})"


def read_value(evaluation: _native.Evaluation, winners: Sequence[str]) -> Value:
    winner, plies, rounds, cost, chance, expected = evaluation
    return Value(
        None if winner == DRAW and chance >= 0 else winners[winner],
        None if plies < 0 else plies,
        None if rounds < 0 else rounds,
        None if cost < 0 else cost,
        None if chance < 0 else chance,
        None if expected < 0 else expected,
    )


class Field(NamedTuple):
    name: str
    kind: int
    is_hidden: int

    def read(self, content: str | list[int | None], labels: Labels) -> Any:
        if isinstance(content, str):
            numbers = [int(number) for number in content.split(",") if number]
            return numbers[0] if self.kind == VARIABLE else frozenset(numbers)
        places = [None if vertex is None else labels.by_vertex[vertex] for vertex in content]
        if self.kind == EDGE_SET:
            return frozenset(zip(places[::2], places[1::2], strict=True))
        if self.is_hidden or self.kind == VERTEX_SET:
            return frozenset(places)
        return tuple(places) if self.kind == TEAM else places[0] if places else None

    def write(self, value: Any, labels: Labels) -> str:
        if self.kind == VARIABLE or (self.kind == FLAGS and not isinstance(value, Iterable)):
            return clean(str(value))
        if self.kind == FLAGS:
            return ",".join(clean(str(flag)) for flag in value)
        if self.kind == EDGE_SET:
            try:
                return ",".join(f"{labels.quoted(u)}-{labels.quoted(v)}" for u, v in value)
            except (TypeError, ValueError):
                raise UsageError(f"{self.name} takes pairs of vertices, not {value!r}") from None
        if self.kind == PIECE and not self.is_hidden:
            quoted = labels.quoted(value)  # but a lone piece's name is first sought as it stands
            return quoted if quoted in ("off", '"off"') else labels.name(value)
        return labels.listed(value) or ("" if self.kind == VERTEX_SET else "off")


class Position(Mapping[str, Any]):
    """A moment in a game: each piece that is placed, each variable and set, and "turn"."""

    def __init__(self, query: _native.Query, content: dict[str, Any], player: str) -> None:
        self._query = query
        self._content = content
        self.player = player
        """Who moves or places next."""

    @property
    def ending(self) -> str | None:
        """Why the game is over, such as "cat meets mouse"; or None."""
        return _native.describe_ending(self._query)

    def __getitem__(self, name: str) -> Any:
        return self._content[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._content)

    def __len__(self) -> int:
        return len(self._content)

    def __hash__(self) -> int:
        return hash(frozenset(self._content.items()))

    def __repr__(self) -> str:
        return repr(self._content)

    def __copy__(self) -> Position:
        return self

    def __deepcopy__(self, memo: object) -> Position:
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a position cannot be pickled, but dict(position) can")


class Move(NamedTuple):
    text: str
    """Such as "mouse 1 -> 3"."""
    value: Value
    """Of the position before the move, if this move had to be made."""
    position: Position
    """After the move."""
    probability: float
    """1 unless chance moves."""
