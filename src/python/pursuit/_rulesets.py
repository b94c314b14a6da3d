"""Loaded rulesets. Loading takes far longer than a small solve, so each thread keeps its latest."""

from __future__ import annotations

import os
import re
import threading
from typing import TypeAlias

from pursuit import _native
from pursuit._labels import Labels, clean
from pursuit._native import UsageError
from pursuit._options import Options, Request, encode_path, require

Source: TypeAlias = "str | os.PathLike[str]"

_KEPT = 16
_BUNDLED = frozenset(_native.list_bundled())
_LUA = re.compile(r"\n|^\s*(return|local)\s")
_TEXT_NAME = b"<text>.lua"
_VERTEX, _VERTICES = 0, 1  # of PursuitParamKind

_latest = threading.local()


def _read(path: bytes) -> bytes | None:
    try:
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return None


class Ruleset:
    def __init__(self, source: Source, options: Options, sharers: int = 1) -> None:
        text = source if isinstance(source, str) and _LUA.search(source) else None
        name = _TEXT_NAME if text else encode_path(source)
        self.session = options.new_session(sharers)
        self.native, self.winners, params, self.has_board = _native.load_ruleset(
            self.session, name, text
        )
        self._kinds = dict(params)
        self.is_saved = not text and source not in _BUNDLED and _native.is_saved(name)
        self._files = {} if text or self.is_saved or source in _BUNDLED else {name: _read(name)}
        self.note_files()

    def note_files(self) -> None:
        """A ruleset may load a file at any time."""
        for path in _native.list_files(self.native):
            if path not in self._files and path != _TEXT_NAME:
                self._files[path] = _read(path)

    def is_current(self) -> bool:
        """A file's time of change can be too coarse to tell."""
        self.note_files()
        return not self.is_saved and all(_read(path) == old for path, old in self._files.items())

    def game(self, labels: Labels, request: Request) -> _native.Game:
        if clashes := request.named & self._kinds.keys():
            name = min(clashes)
            raise UsageError(
                f"{name} is both an option and a parameter of this ruleset; "
                f"give the parameter as params={{{name!r}: ...}}"
            )
        if self.has_board and labels.graph is not None:
            raise UsageError("this ruleset has its own board, and takes None as its graph")
        if not self.has_board and labels.graph is None:
            raise UsageError("this ruleset has no board of its own, so it needs a graph")
        return labels.graph, self.settings(labels, request)

    def settings(self, labels: Labels, request: Request) -> _native.Settings:
        return tuple(
            f"{clean(name)}={self._write(name, value, labels)}"
            for name, value in request.params.items()
        )

    def _write(self, name: str, value: object, labels: Labels) -> str:
        if self._kinds.get(name) == _VERTEX:
            return labels.name(value)
        if self._kinds.get(name) == _VERTICES:
            return labels.listed(value)
        text = str(value)
        return text.lower() if type(value).__name__ in ("bool", "bool_") else clean(text)


def _after_fork() -> None:
    """Another thread may have been using one of those that are kept."""
    vars(_latest).clear()
    _native.note_fork()


os.register_at_fork(after_in_child=_after_fork)


def ruleset_for(source: Source, options: Options) -> Ruleset:
    require(source, str | os.PathLike, "a ruleset is a name, a path or Lua text")
    kept: dict[object, Ruleset] = vars(_latest).setdefault("kept", {})
    ruleset = kept.pop((source, options), None)
    if ruleset is None or not ruleset.is_current():
        ruleset = Ruleset(source, options)
    if not ruleset.is_saved:
        kept[source, options] = ruleset
    if len(kept) > _KEPT:
        del kept[next(iter(kept))]
    return ruleset
