"""Many graphs, on all threads."""

from __future__ import annotations

import os
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any, overload

from pursuit import _native
from pursuit._graphs import convert, read_all
from pursuit._options import Request
from pursuit._positions import Value, read_value
from pursuit._rulesets import Ruleset, Source
from pursuit._solving import Goal

# A chunk should outlast Python's wait for the GIL, and yet let answers come promptly.
_CHUNK_SECONDS = 0.02
_LARGEST_CHUNK = 256
_CHUNKS_A_THREAD = 3


class _Sweep:
    def __init__(self, source: Source, goal: Goal, request: Request) -> None:
        self.goal = goal
        self.request = request
        self.rules = Ruleset(source, request.options)
        self.threads = _native.count_threads(self.rules.session)
        self.copies = [Ruleset(source, request.options, self.threads) for _ in range(self.threads)]
        self.idle: SimpleQueue[Ruleset] = SimpleQueue()
        for copy in self.copies:
            self.idle.put(copy)
        self.chunk_size = 1

    def work(self, games: tuple[_native.Game, ...]) -> list[Any]:
        rules, began = self.idle.get(), time.perf_counter()
        try:
            answers = self.goal.answer(rules, games)
        finally:
            self.idle.put(rules)
        fitting = int(len(games) * _CHUNK_SECONDS / (time.perf_counter() - began))
        self.chunk_size = max(1, min(fitting, 2 * self.chunk_size, _LARGEST_CHUNK))
        return answers

    def chunks(self, graphs: Iterable[object]) -> Iterator[tuple[_native.Game, ...] | Exception]:
        """A failure comes last, so that the graphs before it are still answered."""
        chunk: list[_native.Game] = []
        try:
            for graph in graphs:
                chunk.append(self.rules.game(convert(graph, self.request.options), self.request))
                if len(chunk) >= self.chunk_size:
                    yield tuple(chunk)
                    chunk.clear()
        except Exception as error:
            yield tuple(chunk)
            yield error
        else:
            yield tuple(chunk)

    def deliver(self, games: tuple[_native.Game, ...], work: Future[list[Any]]) -> Iterator[Any]:
        for game, answer in zip(games, work.result(), strict=True):
            if isinstance(answer, _native.LimitError) and "time limit" not in str(answer):
                [answer] = self.goal.answer(self.rules, (game,))  # with all of the memory
            if isinstance(answer, _native.Error):
                raise answer
            yield answer if self.goal.param else read_value(answer, self.rules.winners)

    def run(self, graphs: Iterable[object]) -> Iterator[Any]:
        waiting: deque[tuple[tuple[_native.Game, ...], Future[list[Any]]]] = deque()
        pool = ThreadPoolExecutor(self.threads, "pursuit")
        failure = None
        try:
            for chunk in self.chunks(graphs):
                if isinstance(chunk, Exception):
                    failure = chunk
                    break
                waiting.append((chunk, pool.submit(self.work, chunk)))
                while waiting and (
                    waiting[0][1].done() or len(waiting) >= _CHUNKS_A_THREAD * self.threads
                ):
                    yield from self.deliver(*waiting.popleft())
            while waiting:
                yield from self.deliver(*waiting.popleft())
            if failure:
                raise failure
        finally:
            for copy in self.copies:
                _native.stop(copy.session)
            pool.shutdown(wait=False, cancel_futures=True)


@overload
def sweep(
    graphs: Iterable[object] | Source, ruleset: Source = ..., *, least: str, **keywords: Any
) -> Iterator[int | None]: ...


@overload
def sweep(
    graphs: Iterable[object] | Source, ruleset: Source = ..., *, least: None = ..., **keywords: Any
) -> Iterator[Value]: ...


def sweep(
    graphs: Iterable[object] | Source,
    ruleset: Source = "catmouse",
    *,
    least: str | None = None,
    **keywords: Any,
) -> Iterator[Value] | Iterator[int | None]:
    """Yields the Value of each graph in order, or with `least` what pursuit.least() gives.

    `graphs` is an iterable, which may be endless, or a file that the engine reads. The keywords are
    those of solve() and least(), but for `proof`. A timeout is for each graph.
    """
    goal = Goal(None, None, None)
    if least:
        goal = Goal(least, keywords.pop("player", None), keywords.pop("at_least", None))
    request = Request.of(keywords, *goal.options_named())
    if hasattr(graphs, "is_directed"):
        raise _native.UsageError("sweep takes many graphs; for one, use pursuit.solve")
    if isinstance(graphs, (str, os.PathLike)):
        graphs = read_all(graphs, request.options)
    return _Sweep(ruleset, goal, request).run(graphs)
