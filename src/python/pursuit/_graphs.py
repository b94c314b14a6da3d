"""Turns whatever stands for a graph into the engine's."""

from __future__ import annotations

import os
from array import array
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from numbers import Integral, Real
from typing import Any, NamedTuple

from pursuit import _native
from pursuit._labels import FROM_PYTHON, Labels, clean, name_all
from pursuit._native import InputError, UsageError
from pursuit._options import Options, encode_path

_MOST_COORDINATE = 1_000_000
_Edge = tuple[Hashable, Hashable, Any]  # the third is a label, a dict that may have one, or None


class _Parts(NamedTuple):
    vertices: list[Hashable]
    edges: Iterable[_Edge]
    directed: bool
    places: Mapping[Hashable, Any] | None = None


def _from_networkx(graph: Any) -> _Parts:
    places = {vertex: place for vertex, place in graph.nodes(data="pos") if place is not None}
    return _Parts(list(graph), graph.edges(data=True), graph.is_directed(), places)


def _from_sage(graph: Any) -> _Parts:
    vertices = list(graph.vertex_iterator())
    return _Parts(vertices, graph.edge_iterator(), graph.is_directed(), graph.get_pos())


def _find_one_sided(edges: Sequence[_Edge]) -> _Edge | None:
    arcs = {edge[:2] for edge in edges}
    return next((edge for edge in edges if (edge[1], edge[0]) not in arcs), None)


def _list_parallel(data: Any) -> Iterable[Any]:
    """A multigraph's adjacency has a dict for each parallel edge."""
    values = list(data.values()) if isinstance(data, Mapping) else []
    return values if values and all(isinstance(x, Mapping) for x in values) else [data]


def _from_lists(lists: Mapping[Any, Any], directed: bool | None) -> _Parts:
    edges: list[_Edge] = []
    for vertex, near in lists.items():
        if isinstance(near, str | bytes) or not isinstance(near, Iterable):
            raise InputError(f"vertex {vertex!r} must have a list of neighbours, not {near!r}")
        for other in near:
            data = near[other] if isinstance(near, Mapping) else None
            edges.extend((vertex, other, each) for each in _list_parallel(data))
    if not any(isinstance(vertex, tuple) for vertex in lists):
        for vertex, other, _ in edges:
            if isinstance(other, tuple):
                raise InputError(
                    f"vertex {vertex!r} lists {other!r}, which is not a key; "
                    "give labels as in {u: {v: label}}"
                )
    if directed is None and (edge := _find_one_sided(edges)):
        raise InputError(
            f"one-sided edge: vertex {edge[0]!r} lists {edge[1]!r}, but not the other way round; "
            "say directed=True or directed=False"
        )
    vertices = dict.fromkeys(chain(lists, (edge[1] for edge in edges)))
    return _Parts(list(vertices), edges, bool(directed))


def _from_edges(rows: Sequence[Any], directed: bool | None) -> _Parts:
    for row in rows:
        if not isinstance(row, tuple | list) or len(row) not in (2, 3):
            raise InputError(f"an edge is (u, v) or (u, v, label), not {row!r}")
    edges = [(row[0], row[1], row[2] if len(row) == 3 else None) for row in rows]
    vertices = dict.fromkeys(end for edge in edges for end in edge[:2])
    return _Parts(list(vertices), edges, bool(directed))


def _may_be_lists(rows: Sequence[Sequence[Any]], directed: bool | None) -> bool:
    """Whether pairs or triples might be the neighbours of vertices 0, 1, 2... or 1, 2, 3..."""
    n, named = len(rows), [x for row in rows for x in row]
    if not all(isinstance(x, Integral) and 0 <= int(x) <= n for x in named):
        return False
    if any(isinstance(row, list) for row in rows):
        return len(set(named)) <= n and (bool(directed) or len(set(named)) >= n - 1)
    arcs = [(v, x, None) for v, row in enumerate(rows, min(named)) for x in row]
    return n > 3 and not _find_one_sided(arcs)


def _may_be_matrix(rows: Sequence[Sequence[Any]]) -> bool:
    n = len(rows)
    if n < 2 or (n == 2 and isinstance(rows[0], tuple)) or any(len(row) != n for row in rows):
        return False
    return all(isinstance(x, Real) for row in rows for x in row) and (
        all(row[v] == 0 for v, row in enumerate(rows))
        or all(x in (0, 1) for row in rows for x in row)
    )


def _from_rows(rows: Sequence[Any], directed: bool | None) -> _Parts:
    """Edges or, as on LeetCode, each vertex's neighbours."""
    rows = [tuple(row.tolist()) if getattr(row, "ndim", 0) else row for row in rows]
    if not rows or not all(isinstance(row, tuple | list) for row in rows):
        return _from_edges(rows, directed)
    if _may_be_matrix(rows):
        raise InputError("this may be a matrix; give a graph of networkx, or a dict of lists")
    is_uniform = len({len(row) for row in rows}) == 1 and len(rows[0]) in (2, 3)
    if not is_uniform and all(isinstance(row, list) for row in rows):
        if all(isinstance(x, Integral) and 0 <= int(x) < len(rows) for row in rows for x in row):
            return _from_lists(dict(enumerate(rows)), directed)
        raise InputError("lists of neighbours number the vertices from 0; otherwise use a dict")
    if all(len(row) in (2, 3) for row in rows) and _may_be_lists(rows, directed):
        raise InputError(
            "these may be edges or lists of neighbours; give edges as tuples or as a graph of "
            "networkx, and lists in a dict"
        )
    return _from_edges(rows, directed)


def _find_parts(graph: Any, directed: bool | None) -> _Parts:
    kind = type(graph)
    if hasattr(graph, "is_directed"):
        parts = _from_sage(graph) if hasattr(graph, "edge_iterator") else _from_networkx(graph)
    elif kind.__module__.startswith("networkx") and "Edge" in kind.__name__:  # G.edges
        edges = list(graph.data() if hasattr(graph, "data") else graph)
        parts = _from_edges(edges, kind.__name__.startswith(("Out", "In")))
    elif isinstance(graph, Mapping):
        return _from_lists(graph, directed)
    elif isinstance(graph, Iterable):
        return _from_rows(list(graph), directed)
    else:
        raise UsageError(f"{graph!r} is no graph")
    if directed is not None and directed != parts.directed:
        raise UsageError(f"this graph has its own direction, so it takes no {directed=}")
    return parts


def _label_edge(data: Any) -> str | None:
    label = data.get("label", data.get("weight")) if isinstance(data, Mapping) else data
    if label is None or (isinstance(label, str) and not label):
        return None
    return clean(str(int(label) if isinstance(label, float) and label.is_integer() else label))


def _pack_points(parts: _Parts) -> bytes:
    """Nothing unless each vertex has a point in the plane. The engine's y grows downward."""
    if not parts.places:
        return b""
    try:
        points = [parts.places[vertex] for vertex in parts.vertices]
        if any(isinstance(point, str) for point in points):  # as Graphviz has them
            points = [point.strip('"!').split(",") for point in points]
        return array("d", chain(*((float(x), -float(y)) for x, y in points))).tobytes()
    except (AttributeError, KeyError, TypeError, ValueError):
        return b""


def _pack_coords(vertices: Sequence[Any], ends: Sequence[int]) -> bytes:
    """Nothing unless the labels are (row, column), and each edge joins adjacent cells."""
    for cell in vertices:
        is_pair = isinstance(cell, tuple) and len(cell) == 2
        if not is_pair or not all(isinstance(x, int) and 0 <= x <= _MOST_COORDINATE for x in cell):
            return b""
    for u, v in zip(ends[::2], ends[1::2], strict=True):
        if any(abs(a - b) > 1 for a, b in zip(vertices[u], vertices[v], strict=True)):
            return b""
    return array("i", chain.from_iterable(vertices)).tobytes()


def _build(parts: _Parts) -> Labels:
    vertices = parts.vertices
    index = {vertex: i for i, vertex in enumerate(vertices)}
    ends = array("I")
    labels = []
    for u, v, data in parts.edges:
        ends.append(index[u])
        ends.append(index[v])
        labels.append(
            None if data is None or (type(data) is dict and not data) else _label_edge(data)
        )
    is_numbered = all(type(vertex) is int and vertex == i for i, vertex in enumerate(vertices))
    names = None if is_numbered else tuple(name_all(vertices))
    graph = _native.new_graph(
        len(vertices),
        names,
        _pack_points(parts),
        _pack_coords(vertices, ends),
        parts.directed,
        ends.tobytes(),
        tuple(labels) if any(labels) else None,
        FROM_PYTHON,
    )
    return Labels(graph, vertices, names)


def read_all(source: str | bytes | os.PathLike[str], options: Options) -> Iterator[Labels]:
    """The graphs of a file, a literal or a name, as the engine reads them."""
    reader = _native.open_reader(
        options.new_session(),
        encode_path(source),
        bool(options.directed),
        options.input_format,
        options.columns,
        options.header,
    )
    while (graph := _native.read_graph(reader)) is not None:
        yield Labels(graph)


def convert(graph: object, options: Options) -> Labels:
    """None stays None, for a ruleset that has a board."""
    if graph is None or isinstance(graph, Labels):
        return graph or Labels(None)
    if isinstance(graph, str | bytes | os.PathLike):
        graphs = read_all(graph, options)
        first = next(graphs)
        if next(graphs, None):
            raise UsageError(f"{os.fsdecode(graph)} holds several graphs; use pursuit.sweep")
        return first
    if options.input_format or options.columns or options.header:
        raise UsageError("input_format, columns and header are for a graph that is text or a file")
    try:
        parts = _find_parts(graph, options.directed)
    except TypeError as error:  # a vertex that is not hashable
        raise InputError(f"this is no graph: {error}") from error
    return _build(parts)
