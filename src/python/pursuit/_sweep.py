"""Many graphs, on all threads."""

from __future__ import annotations

import os
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from queue import SimpleQueue
from threading import Thread
from typing import Any, Literal, NamedTuple, overload

from pursuit import _native
from pursuit._graphs import convert, read_all
from pursuit._native import Error, LimitError, UsageError
from pursuit._options import Request, require
from pursuit._positions import Value, read_value
from pursuit._rulesets import Ruleset, Source
from pursuit._solving import Goal

# A chunk should outlast Python's wait for the GIL, and yet let answers come promptly.
_CHUNK_SECONDS = 0.02
_LARGEST_CHUNK = 256
_CHUNKS_A_THREAD = 3


class _Chunk(NamedTuple):
    games: tuple[_native.Game, ...]
    answers: Future[list[Any]]
    failure: Error | None  # of the graph that follows those


class _Sweep:
    def __init__(self, source: Source, goal: Goal, request: Request, keeps_going: bool) -> None:
        self.goal = goal
        self.request = request
        self.keeps_going = keeps_going
        self.rules = Ruleset(source, request.options)
        threads = _native.count_threads(self.rules.session)
        self.copies = [Ruleset(source, request.options, threads) for _ in range(threads)]
        self.queue: SimpleQueue[_Chunk | None] = SimpleQueue()
        self.chunk_size = 1
        self.delivered = 0
        self.broken: Exception | None = None  # what the iterable raised

    def work(self, rules: Ruleset) -> None:
        while chunk := self.queue.get():
            began = time.perf_counter()
            try:
                chunk.answers.set_result(self.goal.answer(rules, chunk.games))
            except Exception as error:
                chunk.answers.set_exception(error)
            fitting = int(len(chunk.games) * _CHUNK_SECONDS / (time.perf_counter() - began))
            self.chunk_size = max(1, min(fitting, 2 * self.chunk_size, _LARGEST_CHUNK))

    def chunks(self, graphs: Iterable[object]) -> Iterator[_Chunk]:
        """A failure waits its turn, so that the graphs before it are still answered."""
        games: list[_native.Game] = []
        try:
            for graph in graphs:
                failure = None
                try:
                    games.append(
                        self.rules.game(convert(graph, self.request.options), self.request)
                    )
                except Error as error:
                    failure = error
                if failure or len(games) >= self.chunk_size:
                    yield _Chunk(tuple(games), Future(), failure)
                    games.clear()
        except Exception as error:
            self.broken = error
        yield _Chunk(tuple(games), Future(), None)

    def pass_on(self, answer: Any) -> Any:
        self.delivered += 1
        if not isinstance(answer, Error):
            return answer if self.goal.param else read_value(answer, self.rules.winners)
        answer.args = (f"at index {self.delivered - 1}: {answer}",)
        if not self.keeps_going:
            raise answer
        return answer

    def deliver(self, chunk: _Chunk, process: int) -> Iterator[Any]:
        if os.getpid() != process:
            raise UsageError("a sweep cannot go on in a forked process")
        for game, answer in zip(chunk.games, chunk.answers.result(), strict=True):
            if isinstance(answer, LimitError) and "time limit" not in str(answer):
                [answer] = self.goal.answer(self.rules, (game,))  # with all of the memory
            yield self.pass_on(answer)
        if chunk.failure:
            yield self.pass_on(chunk.failure)

    def run(self, graphs: Iterable[object]) -> Iterator[Any]:
        waiting: deque[_Chunk] = deque()
        process, most = os.getpid(), _CHUNKS_A_THREAD * len(self.copies)
        try:
            for copy in self.copies:  # an unfinished sweep must not delay the exit
                Thread(target=self.work, args=(copy,), name="pursuit", daemon=True).start()
            for chunk in self.chunks(graphs):
                waiting.append(chunk)
                self.queue.put(chunk)
                while waiting and (waiting[0].answers.done() or len(waiting) >= most):
                    yield from self.deliver(waiting.popleft(), process)
            while waiting:
                yield from self.deliver(waiting.popleft(), process)
            if self.broken:
                raise self.broken
        finally:
            for copy in self.copies:
                _native.stop(copy.session)
                self.queue.put(None)


@overload
def sweep(
    graphs: Iterable[object] | Source,
    ruleset: Source = ...,
    *,
    least: None = ...,
    keep_going: Literal[False] = ...,
    **keywords: Any,
) -> Iterator[Value]: ...


@overload
def sweep(
    graphs: Iterable[object] | Source,
    ruleset: Source = ...,
    *,
    least: str,
    keep_going: Literal[False] = ...,
    **keywords: Any,
) -> Iterator[int | None]: ...


@overload
def sweep(
    graphs: Iterable[object] | Source,
    ruleset: Source = ...,
    *,
    least: str | None = ...,
    keep_going: bool,
    **keywords: Any,
) -> Iterator[Value | int | Error | None]: ...


def sweep(
    graphs: Iterable[object] | Source,
    ruleset: Source = "catmouse",
    *,
    least: str | None = None,
    keep_going: bool = False,
    **keywords: Any,
) -> Iterator[Value | int | Error | None]:
    """Yields the Value of each graph in order, or with `least` what pursuit.least() gives.

    `graphs` is an iterable, which may be endless, or a file that the engine reads. With
    `keep_going`, a graph that fails yields its Error. The other keywords are those of solve() and
    least(), but for `proof`. A timeout is for each graph.
    """
    goal = Goal(None, None, None)
    if least is not None:
        goal = Goal(least, keywords.pop("player", None), keywords.pop("at_least", None))
    request = Request.of(keywords) if least is None else goal.make_request(keywords)
    require(graphs, Iterable | os.PathLike, "sweep takes many graphs")
    if hasattr(graphs, "is_directed"):
        raise UsageError("sweep takes many graphs; for one, use pursuit.solve")
    if isinstance(graphs, (str, os.PathLike)):
        graphs = read_all(graphs, request.options)
    return _Sweep(ruleset, goal, request, keep_going).run(graphs)
