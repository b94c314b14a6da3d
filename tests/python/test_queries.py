"""Solving, and what a solution tells."""

import csv
import doctest
import html
import io
import itertools
import math
import os
import pickle
import re

import networkx as nx
import pytest

import pursuit


def test_the_docs(tmp_path, monkeypatch):
    with open("docs/python.md") as page:
        examples = "\n".join(re.findall(r"```pycon\n(.*?)```", page.read(), re.DOTALL))
    monkeypatch.chdir(tmp_path)
    for text in examples, pursuit.__doc__:
        test = doctest.DocTestParser().get_doctest(text, {}, "docs", None, 0)
        failed, tried = doctest.DocTestRunner().run(test)
        assert tried > 2 and not failed


@pytest.mark.parametrize("name", ["grid:3x4", "petersen"])
def test_values_moves_and_tables_are_those_of_an_export(name, command):
    solution = pursuit.solve(name)
    tables = {
        (turn, key): solution.table("mouse", "cat", key=key, turn=turn)
        for turn in ("mouse", "cat")
        for key in ("winner", "plies")
    }
    rows = list(csv.DictReader(io.StringIO(command("engine", name, "-e", "export -"))))
    for row in rows:
        at = {"mouse": int(row["mouse"]), "cat": int(row["cat"]), "turn": row["turn"]}
        value, moves = solution.value(at), solution.moves(**at)
        assert (value.winner, str(value.plies).replace("None", "")) == (row["winner"], row["plies"])
        assert not moves or (moves[0].text, moves[0].value) == (row["best"], value)
        assert bool(moves) == bool(row["best"]) == (solution.position(at).ending is None)
        plies = tables[at["turn"], "plies"][at["mouse"], at["cat"]]
        assert tables[at["turn"], "winner"][at["mouse"], at["cat"]] == value.winner
        assert math.isnan(plies) if value.plies is None else plies == value.plies
    assert sum((tables[turn, "winner"] != "").sum() for turn in ("mouse", "cat")) == len(rows)


def test_a_table_is_in_the_order_of_the_graph():
    solution = pursuit.solve(nx.path_graph("zyxw"), "cops")
    assert solution.table("robber", key="plies", cop="z").tolist() == [0, 1, 5, 5]
    from_best = solution.table("robber", key="plies", cop=solution.line()[0]["cop"])
    assert (solution.table("robber", key="plies") == from_best).all()
    with pytest.raises(pursuit.UsageError, match="lone pieces"):
        pursuit.solve("path:4", "cops", cops=2).table("cop")


@pytest.mark.parametrize(
    "graph, ruleset, params",
    [
        ("cycle:5", "cops", {"cops": 2}),
        ("path:5", "hunters", {}),
        ("cycle:6", "drunk", {}),
        (nx.grid_2d_graph(3, 3), "firefighter", {"fire": (1, 1)}),
        (nx.cycle_graph("abcde"), "bridgeburn", {}),
        ("examples/transit.csv", "ticketchase", {}),
        (None, "dodgem", {}),
        (None, "baghchal", {"goats": 1}),
    ],
)
def test_a_position_can_be_given_back_as_a_dict(graph, ruleset, params):
    solution = pursuit.solve(graph, ruleset, **params)
    assert all(getattr(solution, key) == x for key, x in vars(solution.value()).items())
    line = solution.line()
    assert len(line) > 1 or line[0].ending
    for position in line[:8]:
        again = solution.position(dict(position))
        assert again == position and hash(again) == hash(position)
        assert solution.value(again) == solution.value(position)
    solution.verify()


def test_chance():
    solution = pursuit.solve("cycle:6", "drunk")
    rolls = solution.moves(cop=0, robber=3, turn="robber")
    assert [move.probability for move in rolls] == [0.5, 0.5]
    assert solution.chance == 1 and solution.plies is None and solution.expected > 0
    assert list(solution.counts()) == ["cops", "robber", None]


def test_least(tmp_path, command):
    proof = tmp_path / "proof"
    assert pursuit.least(nx.petersen_graph(), "cops", "cops", proof=proof) == 3
    assert "proved: least cops=3" in command("check-proof", proof)
    assert pursuit.least("petersen", "cops", "cops=1..2") is None
    assert pursuit.least("cycle:9", "cops", "speed", player="robber") == 1
    with pytest.raises(pursuit.UsageError, match="takes cops or robber"):
        pursuit.least("petersen", "cops", "cops", player="draw")


def test_saving_and_proving(tmp_path, command):
    graph = nx.grid_2d_graph(3, 4)
    solution = pursuit.solve(graph, "cops", cops=2)
    solution.save(tmp_path / "s")
    solution.proof(tmp_path / "p")
    assert "proved: cops can force a win" in command("check-proof", tmp_path / "p")
    assert f"cops win in {solution.plies} plies" in command("engine", tmp_path / "s")
    opened = pursuit.load(tmp_path / "s")
    assert opened.line() == solution.line() and set(opened.vertices) == set(graph)
    assert opened.value(cop=[(0, 0), (0, 1)], robber=(2, 3)).winner == "cops"

    labels = [object(), "1", 1]
    pursuit.solve(nx.path_graph(labels), "cops").save(tmp_path / "s")
    assert pursuit.load(tmp_path / "s", nx.path_graph(labels)).line()[0]["cop"] == ("1",)
    for other in graph, nx.cycle_graph(labels), "path:3":
        with pytest.raises(pursuit.InputError, match="another graph"):
            pursuit.load(tmp_path / "s", other)
    with pytest.raises(pursuit.InputError, match="no saved solution"):
        pursuit.load("README.md")
    with pytest.raises(TypeError, match="save"):
        pickle.dumps(solution)


def test_the_page_is_that_of_the_engine(tmp_path, command):
    solution = pursuit.solve("petersen", "cops")
    command("engine", "cops", "petersen", "--draw", tmp_path / "a.html")
    solution.draw(tmp_path / "b.html")
    frame = re.fullmatch(
        r'<iframe [^<>]*srcdoc="([^"<>]*)"[^<>]*></iframe>', solution._repr_html_()
    )
    assert (tmp_path / "a.html").read_text() == (tmp_path / "b.html").read_text()
    assert (tmp_path / "a.html").read_text() == html.unescape(frame[1])
    assert pursuit.solve("cycle:10001", solver="search", mouse=1, cat=9)._repr_html_() is None
    assert repr(solution) == "<pursuit.Solution: robber wins by endless play>"


def test_a_ruleset_that_changes_is_loaded_again(tmp_path):
    (tmp_path / "main.lua").write_text(
        'return require("pursuit").extend("catmouse", { rename = { mouse = require "name" } })'
    )
    for name in "hen", "elk", "rat":
        (tmp_path / "name.lua").write_text(f"return '{name}'")
        os.utime(tmp_path / "name.lua", (0, 0))
        assert pursuit.solve("path:3", tmp_path / "main.lua").winner == name


def test_an_option_is_never_taken_for_a_parameter(capsys):
    rules = """local P = require "pursuit"
    return P.game { players = { "a", "b" }, params = { seed = P.integer(0), on = P.boolean(false) },
      rules = function(graph, p) print(p.seed, p.on) return { turns = { "a" },
        pieces = { P.piece { "a", start = 0 } }, endings = { P.win("a", P.at("a", { p.seed })) } }
      end }"""
    assert pursuit.solve("path:5", rules, params={"seed": 3}, on=True).plies == 3
    assert capsys.readouterr().err.split() == ["3", "true"]
    with pytest.raises(pursuit.UsageError, match="both an option and a parameter"):
        pursuit.solve("path:5", rules, seed=3)


@pytest.mark.parametrize(
    "kind, cause, graph, ruleset, keywords",
    [
        (pursuit.InputError, "<text>.lua:2", "path:3", "local P\nreturn P.game {}", {}),
        (pursuit.InputError, "no vertex 9", "path:3", "catmouse", {"cat": 9}),
        (pursuit.InputError, r"no vertex \(9, 9\)", [(0, 1), (1, 2)], "catmouse", {"cat": (9, 9)}),
        (pursuit.UsageError, "dogs", "path:3", "catmouse", {"dogs": 1}),
        (pursuit.UsageError, "threads takes", "path:3", "catmouse", {"threads": -1}),
        (pursuit.UsageError, "solver is one of", "path:3", "catmouse", {"solver": "best"}),
        (pursuit.UsageError, "own board", "path:3", "dodgem", {}),
        (pursuit.LimitError, "needs", "path:9000", "catmouse", {"memory": 2**23, "solver": "tile"}),
        (pursuit.LimitError, "time limit", "path:3", "while true do\nend", {"timeout": 0.1}),
    ],
)
def test_failures(kind, cause, graph, ruleset, keywords):
    assert issubclass(kind, pursuit.Error)
    with pytest.raises(kind, match=cause):
        pursuit.solve(graph, ruleset, **keywords)


def test_a_sweep_keeps_the_order(tmp_path):
    graphs = [g for g in nx.graph_atlas_g()[4:400] if nx.is_connected(g)]
    numbers = [pursuit.least(graph, "cops", "cops") for graph in graphs]
    assert list(pursuit.sweep(graphs, "cops", least="cops", threads=3)) == numbers
    assert list(pursuit.sweep(graphs)) == [pursuit.solve(graph).value() for graph in graphs]
    (tmp_path / "all.g6").write_bytes(b"".join(nx.to_graph6_bytes(g, header=False) for g in graphs))
    assert list(pursuit.sweep(tmp_path / "all.g6", "cops", least="cops")) == numbers
    endless = pursuit.sweep(map(nx.cycle_graph, itertools.count(3)), "cops", least="cops")
    assert list(itertools.islice(endless, 3)) == [1, 2, 2]


@pytest.mark.parametrize("bad", ["path:2", {0: [1]}])
def test_a_sweep_answers_up_to_its_failure(bad):
    answered = []
    with pytest.raises(pursuit.InputError, match="at index 50: "):
        answered.extend(pursuit.sweep([nx.path_graph(3)] * 50 + [bad, "path:3"]))
    assert len(answered) == 50
    kinds = map(type, pursuit.sweep(["path:3", bad, "path:3"], keep_going=True))
    assert list(kinds) == [pursuit.Value, pursuit.InputError, pursuit.Value]


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: pursuit.solve("cops", nx.path_graph(3)),
        lambda: pursuit.solve("path:3", columns=(0, 1)),
        lambda: pursuit.solve([(0, 1), (1, 2)], input_format="matrix"),
        lambda: pursuit.solve("path:3").value([1]),
        lambda: pursuit.solve("path:3").value({1: 2}),
        lambda: pursuit.solve("path:3").table(["cat"]),
        lambda: pursuit.solve("path:3").save(None),
        lambda: pursuit.least("path:3", "cops", None),
        lambda: pursuit.least("path:3", "cops", "cops", cops=1),
        lambda: pursuit.least("path:3", "cops", "cops", at_least="1/2"),
        lambda: pursuit.sweep(["path:3"], least=True),
    ],
)
def test_a_wrong_argument_is_a_usage_error(mistake):
    with pytest.raises(pursuit.UsageError):
        mistake()


def test_a_sweep_gives_a_large_game_all_the_memory():
    [value] = pursuit.sweep(["cycle:4000"], threads=8, memory=2**25, solver="tile")
    assert value.winner == "mouse"
