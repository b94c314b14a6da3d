"""Whatever stands for a graph, and its labels."""

import json
import random
from fractions import Fraction
from itertools import pairwise

import networkx as nx
import numpy
import pytest

import pursuit

CUBIC = [list(near) for near in nx.petersen_graph().adj.values()]
BUSES = """
local P = require "pursuit"
return P.game { players = { "a", "b" }, params = { home = P.vertex(), goal = P.vertex() },
  rules = function(graph, p) return {
    pieces = { P.piece { "a", start = p.home, moves = P.along("bus") } },
    turns = { "a" }, endings = { P.win("a", P.at("a", { p.goal })) }, stuck = "lose" } end }
"""


def neighbours(graph, vertex, **keywords):
    solution = pursuit.solve(graph, "cops", **keywords)
    far = next(other for other in solution.vertices if other != vertex)
    return {move.position["cop"][0] for move in solution.moves(cop=vertex, robber=far)} - {vertex}


@pytest.mark.parametrize("seed", range(12))
def test_every_kind_of_graph_gives_what_the_engine_gives(seed, command, tmp_path):
    graph = nx.connected_watts_strogatz_graph(9, 4, 0.6, seed=seed)
    lists = [sorted(graph[v]) for v in graph]
    record = json.loads(command("engine", json.dumps(lists), "--stats", "--format", "json"))
    path = tmp_path / "graph.g6"
    nx.write_graph6(graph, path)
    kinds = [graph, nx.to_dict_of_lists(graph), graph.adj, graph.edges, iter(list(graph.edges))]
    for kind in [*kinds, [list(edge) for edge in graph.edges], path, str(path), json.dumps(lists)]:
        solution = pursuit.solve(kind)
        assert (solution.winner, solution.plies) == (record["winner"], record["plies"])
        assert solution.counts() == record["positions"]


ODD_LABELS = [
    *(1, "1", "1'", -3, 2**70, 2.5, Fraction(1, 3), None, (0, 1), "(0, 1)", (), ("a", (1,))),
    *(frozenset({1}), b"x", "", " ", "a,b", '"a"', "a", "a-b", "off", '"off"', "x=y", "07"),
    *("\0", "\ud800", "a\nb", "\u00e9", "e\u0301", "<script>", object(), len),
]


def test_any_hashable_label_comes_back_as_it_went_in():
    labels = list(ODD_LABELS)
    random.Random(1).shuffle(labels)
    edges = list(pairwise(labels))
    for i, hole in enumerate(labels):
        mouse, cat = labels[i - 1 if i else 1], labels[i - 9]
        solution = pursuit.solve(edges, hole=hole, mouse=mouse, cat=cat)
        first, last = solution.line()
        assert first["mouse"] is mouse and last["mouse"] is hole and last["cat"] is cat
        swapped = solution.position(mouse=cat, cat=mouse)
        assert swapped["cat"] is mouse and swapped["mouse"] is cat
    team = pursuit.solve(edges, "cops", cops=2)
    assert team.vertices == labels
    for pair in edges:
        assert set(team.position(cop=list(pair))["cop"]) == set(pair)


def test_direction_is_kept():
    assert neighbours(nx.DiGraph([(0, 1), (2, 0)]), 0) == {1}
    assert neighbours(nx.DiGraph([(0, 1), (2, 0)]).edges(data=True), 0) == {1}
    assert neighbours(nx.DiGraph([(0, 1), (2, 0)]).in_edges, 0) == {1}
    assert neighbours([(0, 1), (2, 0)], 0) == {1, 2}
    assert neighbours(numpy.array([(0, 1), (2, 0), (2, 3)]), 0) == {1, 2}
    assert neighbours([(0, 1), (2, 0)], 0, directed=True) == {1}
    assert neighbours({0: [1], 2: [0]}, 0, directed=True) == {1}
    assert neighbours({0: [1], 2: [0]}, 0, directed=False) == {1, 2}
    assert neighbours([[1, 3], [0], [3], [0, 2]], 0) == {1, 3}


@pytest.mark.parametrize(
    "graph, cause",
    [
        ({0: [1], 1: [2]}, "one-sided edge: vertex 0 lists 1"),
        ([[1, 3], [0, 2], [1, 3], [0, 2]], "may be edges or lists"),
        ([[0, 1, 1], [1, 0, 0], [1, 0, 0]], "may be a matrix"),
        ([[1, 3], [0, 2], [1, 3], [0, 1]], "may be edges or lists"),
        ([[v + 1 for v in near] for near in CUBIC], "may be edges or lists"),
        ([list(numpy.array(near)) for near in CUBIC], "may be edges or lists"),
        ([tuple(near) for near in CUBIC], "may be edges or lists"),
        ([[2], [1, 3], [2]], "from 0"),
        ([(0, 1, 1), (1, 0, 1), (1, 1, 0)], "may be a matrix"),
        (numpy.array([[0, 2, 3], [2, 0, 5], [3, 5, 0]]), "may be a matrix"),
        ({0: [(1, 5)], 1: [(0, 5)]}, "not a key"),
        ("a\0b", "no name or path"),
        ({0: "12"}, "must have a list of neighbours"),
        ([(0, 1), (1,)], "an edge is"),
        ([([], 1)], "unhashable"),
        ([], "no vertex"),
        (nx.Graph(), "no vertex"),
        (7, "is no graph"),
        (None, "needs a graph"),
        ("absent.txt", "absent.txt"),
        ("[[1],[0]] [[1],[0]]", "several graphs"),
    ],
)
def test_a_doubtful_graph_is_refused(graph, cause):
    with pytest.raises(pursuit.Error, match=cause):
        pursuit.solve(graph, "cops")


def test_parallel_edges_keep_their_labels():
    graph = nx.MultiGraph()
    nx.add_path(graph, "abcd", label="bus")
    graph.add_edges_from([("a", "b", {"label": "taxi"}), ("a", "d", {"label": "taxi"})])
    assert pursuit.solve(graph, BUSES, home="a", goal="d").plies == 3
    graph.add_edge("a", "d", label="bus")
    for kind in graph, list(graph.edges(data="label")), graph.edges, graph.adj:
        assert pursuit.solve(kind, BUSES, home="a", goal="d").plies == 1


def test_a_weight_is_a_label():
    graph = nx.Graph()
    graph.add_weighted_edges_from([("a", "b", 2.0), ("b", "c", 2), ("a", "c", 2.5)])
    assert pursuit.solve(graph, BUSES.replace("bus", "2"), home="a", goal="c").plies == 2


def test_pos_is_kept_the_right_way_up(tmp_path):
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, {0: (0, 0), 1: (1, 0), 2: (1, 2)}, "pos")
    pursuit.solve(graph).draw(tmp_path / "a.dot")
    parts = (tmp_path / "a.dot").read_text().split('pos="')[1:]
    first, second, third = (tuple(map(float, part.split("!")[0].split(","))) for part in parts)
    assert first[0] < second[0] == third[0] and first[1] == second[1] < third[1]


class LikeSage:
    def is_directed(self):
        return True

    def vertex_iterator(self):
        return iter("abc")

    def edge_iterator(self):
        return iter([("a", "b", "bus"), ("b", "c", "bus"), ("c", "a", "bus"), ("a", "c", None)])

    def get_pos(self):
        return None


def test_a_graph_with_the_methods_of_sage():
    assert pursuit.solve(LikeSage(), BUSES, home="a", goal="c").plies == 2
