"""A solved game."""

from __future__ import annotations

import html
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NoReturn

from pursuit import _native
from pursuit._labels import Labels, clean
from pursuit._native import UsageError
from pursuit._options import encode_path, require
from pursuit._positions import DRAW, Field, Move, Position, Value, read_value
from pursuit._rulesets import Source

if TYPE_CHECKING:
    import numpy.typing

_FRAME = (
    '<iframe sandbox="allow-scripts" title="The game, to play" srcdoc="{}" '
    'style="width: 100%; height: 42rem; border: 0"></iframe>'
)
Where = Mapping[str, Any] | None


class Solution:
    """A solved game, from solve() or load(). It has the members of the start's Value.

    A query is about the start, or else about the position that it is given. Its keywords, such as
    mouse=3 or turn="cat", change that position. It solves more of the game if it has to.
    """

    def __init__(
        self, native: _native.Solution, labels: Labels, winners: Sequence[str], value: Value
    ) -> None:
        self._native = native
        self._start: _native.Query = (native, None)
        self._labels = labels
        self._winners = winners
        self.winner, self.plies, self.rounds = value.winner, value.plies, value.rounds
        self.cost, self.chance, self.expected = value.cost, value.chance, value.expected

    @property
    def vertices(self) -> list[Hashable]:
        """The labels, in the order in which the graph gave them."""
        return list(self._labels.in_order)

    @cached_property
    def _fields(self) -> dict[str, Field]:
        return {field[0]: Field(*field) for field in _native.list_fields(self._start)}

    def _read(self, described: _native.Described) -> Position:
        native, contents, turn, player = described
        content = {
            field.name: field.read(content, self._labels)
            for field, content in zip(self._fields.values(), contents, strict=True)
            if content is not None
        }
        content["turn"] = int(turn) if turn.isdecimal() and turn not in self._winners else turn
        return Position((self._native, native), content, self._winners[player])

    def _write(self, name: str, value: object) -> str:
        field = self._fields.get(name)
        return f"{clean(name)}={field.write(value, self._labels) if field else clean(str(value))}"

    def position(self, position: Where = None, /, **changes: Any) -> Position:
        """The start, before any piece is placed, or the position that the arguments describe."""
        query = self._start
        if isinstance(position, Position) and position._query[0] is self._native:
            query = position._query
        elif position is not None:
            require(position, Mapping, "a position is a mapping")
            changes = {**position, **changes}
        settings = tuple(self._write(str(name), value) for name, value in changes.items())
        return self._read(_native.position_with(query, settings or None))

    def _ask(self, position: Where, changes: dict[str, Any]) -> _native.Query:
        return self.position(position, **changes)._query

    def value(self, position: Where = None, /, **changes: Any) -> Value:
        """The result with best play."""
        return read_value(_native.evaluate(self._ask(position, changes)), self._winners)

    def moves(self, position: Where = None, /, **changes: Any) -> list[Move]:
        """Every legal move or placement, best first. There are none once the game is over."""
        return [
            Move(text, read_value(value, self._winners), self._read(after), probability)
            for after, value, text, probability in _native.list_moves(self._ask(position, changes))
        ]

    def line(self, position: Where = None, /, **changes: Any) -> list[Position]:
        """Best play, from the first position with every piece placed to the end, or to a repeat."""
        line = [self._read(each) for each in _native.list_line(self._ask(position, changes))]
        return [each for each in line if len(each) == len(line[-1])]

    def counts(self) -> dict[str | None, int]:
        """How many positions have each winner, in the words of Value.winner."""
        return dict(zip(self._names_of_winners(), _native.count(self._start), strict=True))

    def table(
        self, *pieces: str, key: str = "winner", at: Where = None, **changes: Any
    ) -> numpy.typing.NDArray[Any]:
        """One member of Value for each place of one or two lone pieces, indexed as `vertices`.

        Winners are strings, and "" where there is none or the pieces may not stand. Other members
        are floats, and NaN there. The other pieces stand as in `at` and the keywords.
        """
        import numpy

        if not 1 <= len(pieces) <= 2 or any(str(piece) not in self._fields for piece in pieces):
            raise UsageError(f"a table is over one or two of {', '.join(self._fields)}")
        axes = [list(self._fields).index(piece) for piece in pieces]
        cells = numpy.frombuffer(_native.make_table(self._ask(at, changes), clean(str(key)), *axes))
        numbers = {label: vertex for vertex, label in enumerate(self._labels.by_vertex)}
        order = [numbers[label] for label in self._labels.in_order]
        table = cells.reshape([len(order)] * len(axes))[numpy.ix_(*[order] * len(axes))]
        if key != "winner":
            return table
        names = numpy.array([*(name or "" for name in self._names_of_winners()), ""])
        return names[numpy.nan_to_num(table, nan=-1).astype(numpy.int8)]

    def _names_of_winners(self) -> tuple[str | None, ...]:
        return (*self._winners[:DRAW], self._winners[DRAW] if self.chance is None else None)

    def verify(self) -> None:
        """Checks all that is solved against the rules, and raises CheckError on a mismatch."""
        _native.verify(self._start)

    def proof(self, path: Source) -> None:
        """Writes a proof of the start's value, for check-proof."""
        _native.write_file(self._start, "proof", encode_path(path))

    def save(self, path: Source) -> None:
        """Writes a file that pursuit.load() and the engine open."""
        _native.write_file(self._start, "solution", encode_path(path))

    def draw(self, path: Source, position: Where = None, /, **changes: Any) -> None:
        """Writes a picture (.dot, .svg, .png, .pdf or .tex), or a page to play (.html)."""
        _native.write_file(self._ask(position, changes), "picture", encode_path(path))

    def _repr_html_(self) -> str | None:
        try:
            page = _native.make_picture(self._start, "html")
        except _native.LimitError:
            return None  # a notebook then shows the words
        return _FRAME.format(html.escape(page.decode()))

    def __repr__(self) -> str:
        return f"<pursuit.Solution: {_native.describe_value(self._start)}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("a solution cannot be pickled; use save() and pursuit.load()")
