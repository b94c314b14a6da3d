"""Python's labels of vertices, and the engine's names for them, which are text."""

from __future__ import annotations

import ast
import numbers
import re
import unicodedata
from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property

from pursuit import _native

FROM_PYTHON = "a Python graph"  # the source of a graph that was converted
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def clean(text: str) -> str:
    """The text, or its literal if the engine could not hold it."""
    return text if text and text.isprintable() else ascii(text)


def _spell(label: object) -> str:
    """As repr(), but the same in every process."""
    if type(label) is frozenset and label:
        return f"frozenset({{{', '.join(sorted(map(_spell, label)))}}})"
    if type(label) is tuple:
        return f"({', '.join(map(_spell, label))}{',' * (len(label) == 1)})"
    return repr(label)


def _name(label: Hashable) -> str:
    if isinstance(label, numbers.Integral):
        return str(int(label))
    text = clean(_spell(label) if type(label) in (tuple, frozenset) else str(label))
    # In a setting, a name that opens with a quote could be taken for another's.
    return unicodedata.normalize("NFC", repr(text) if text.startswith('"') else text)


def name_all(labels: Sequence[Hashable]) -> list[str]:
    """A different name for each. Where 1 and "1" would share one, the integer keeps it."""
    names = [_name(label) for label in labels]
    if len(set(names)) < len(names):
        taken, seen = set(names), set()
        for i in sorted(
            range(len(names)), key=lambda i: not isinstance(labels[i], numbers.Integral)
        ):
            if names[i] in seen:
                while names[i] in taken:
                    names[i] += "'"
            taken.add(names[i])
            seen.add(names[i])
    return names


def _read_name(name: str, is_from_python: bool) -> Hashable:
    if _INTEGER.fullmatch(name):
        return int(name)
    if is_from_python and name.startswith("("):
        try:
            label = ast.literal_eval(name)
            hash(label)
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            return name
        if isinstance(label, tuple) and str(label) == name:
            return label
    return name


class Labels:
    """The labels of one graph."""

    def __init__(
        self,
        graph: _native.Graph | None,
        given: Sequence[Hashable] | None = None,
        names: Sequence[str] | None = None,
    ) -> None:
        """Without `given`, the names are the labels. Without `names`, they are 0, 1, 2..."""
        self.graph = graph
        self._given = given
        self._names = names

    @cached_property
    def _names_by_label(self) -> dict[Hashable, str]:
        assert self._given is not None
        names = self._names or map(str, range(len(self._given)))
        return dict(zip(self._given, names, strict=True))

    @cached_property
    def by_vertex(self) -> list[Hashable]:
        """In the engine's order."""
        assert self.graph is not None
        names, source = _native.describe_graph(self.graph)
        if self._given is None:
            return [_read_name(name, source == FROM_PYTHON) for name in names]
        labels = {name: label for label, name in self._names_by_label.items()}
        return [labels[name] for name in names]

    @property
    def in_order(self) -> Sequence[Hashable]:
        """As they were given."""
        return self.by_vertex if self._given is None else self._given

    def of_graph(self, graph: _native.Graph) -> Labels:
        """The same labels, for the graph that a saved solution or a board brings."""
        if self.graph is not None and not (
            _native.have_same_edges(self.graph, graph)
            and _native.describe_graph(self.graph)[0] == _native.describe_graph(graph)[0]
        ):
            raise _native.InputError("the saved solution is of another graph")
        return Labels(graph, self._given, self._names)

    def name(self, label: object) -> str:
        if not isinstance(label, Hashable):
            raise _native.UsageError(f"{label!r} cannot be a vertex")
        if self._given is None:
            return label if isinstance(label, str) and "\0" not in label else _name(label)
        try:
            return self._names_by_label[label]
        except (KeyError, TypeError):
            raise _native.InputError(f"the graph has no vertex {label!r}") from None

    def quoted(self, label: object) -> str:
        """Its name as an item of a list, in which None is off the board."""
        if label is None and not self._has(None):
            return "off"
        return '"' + self.name(label).replace('"', '""') + '"'

    def _has(self, label: object) -> bool:
        try:
            if self._given is not None:
                return label in self._names_by_label
            return self.graph is not None and label in self.by_vertex
        except TypeError:
            return False

    def listed(self, labels: object) -> str:
        """One vertex or several, as a setting has them."""
        if isinstance(labels, str) or not isinstance(labels, Iterable) or self._has(labels):
            return self.quoted(labels)
        return ",".join(map(self.quoted, labels))
