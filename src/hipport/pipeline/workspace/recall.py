"""Keeps what was worked out from one file, together with each question that it asked about the project.

The engine sees the project only through a `Context`. So a result still holds if the file, the rules and the
context's values are the same, and its functions give the same answers.
"""

import hashlib
import os
import pickle
import re
import zlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from functools import cached_property, partial
from operator import eq
from typing import Any, Generic, NamedTuple, Protocol, TypeVar, TypeVarTuple, cast

from hipport.engine.context import Context
from hipport.model import Progress, Source
from hipport.pipeline.parallel import map_on_all_cores
from hipport.project import cache
from hipport.project.discovery import Role
from hipport.rules.builtin_folder import BUILTIN_FOLDER
from hipport.rules.ruleset import RuleSet
from hipport.syntax.regex import Regex

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")
Work = Callable[[str, Context], _Result]
Question = tuple[str, tuple[Hashable, ...]]
"""The name of one of the context's functions, and its arguments."""
_CONTEXT_FIELDS = [each.name for each in fields(Context) if each.init]
_FAILED = object()
_SHARDS = 32
"""A run on a few files reads and writes few of these, and a run on thousands opens no more."""


class Sources(Protocol):
    """What is needed of the workspace."""

    rules: RuleSet
    roles: Mapping[str, Role]
    has_shifted: bool

    def context(self, path: str) -> Context: ...
    def source(self, path: str) -> Source: ...
    def digest(self, path: str) -> bytes: ...
    def digest_of_included(self, path: str) -> int: ...


class _Traced(NamedTuple, Generic[_Result]):
    result: _Result
    answers: dict[Question, object] | None
    """In the order in which they were asked for. None if the result must not be kept."""


class Recall:
    def __init__(self, sources: Sources, label: str) -> None:
        """`label` names the cache's entries. With none, nothing is kept."""
        self._sources, self._label = sources, label
        self._shards: dict[str, dict[str, bytes]] = {}
        self._changed: set[str] = set()

    def results(
        self,
        task: str,
        paths: Sequence[str],
        work: Work[_Result],
        progress: Progress | None = None,
        lasts: Callable[[_Result], bool] = lambda _: True,
    ) -> list[_Result]:
        """`work` must depend on nothing but the file and its context. It may run in another process."""
        known = {path: found for path in paths if (found := self._find(task, path))}
        new = [path for path in paths if path not in known]
        traces = map_on_all_cores(partial(self._trace, work), new, progress)
        for path, traced in zip(new, traces, strict=True):
            known[path] = traced
            if traced.answers is not None and lasts(traced.result):
                given = self._given(path, self._sources.context(path))
                self._store(task, path, (given, traced.answers, traced.result))
        return [known[path].result for path in paths]

    def from_texts(
        self, task: str, path: str, given: object, work: Callable[[Callable[[str], str]], _Result]
    ) -> _Result:
        """`work` must depend on nothing but `given`, and the files that it reads with its argument."""
        sources, read = self._sources, dict[str, None]()
        if stored := self._stored(task, path):
            earlier, digests, result = stored
            if earlier == given and all(sources.digest(each) == digest for each, digest in digests):
                return cast(_Result, result)

        def text(file: str) -> str:
            read[file] = None
            return sources.source(file).text

        found = work(text)
        if self._label:
            self._store(task, path, (given, [(each, sources.digest(each)) for each in read], found))
        return found

    def call(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """The last call's result is kept. `function` must depend on nothing but its arguments."""
        if not self._label:
            return function(*arguments)
        name = f"{function.__module__}.{function.__name__} {self._label}"
        given = [self._own_rules if each is self._sources.rules else each for each in arguments]
        if (stored := cache.load(name)) and stored[0] == given:
            return cast(_Result, stored[1])
        cache.store(name, (given, result := function(*arguments)))
        return result

    def save(self) -> None:
        for name in self._changed:
            shard = self._shards[name]
            cache.store(name, {path: shard[path] for path in shard if path in self._sources.roles})
        self._changed.clear()

    def _find(self, task: str, path: str) -> _Traced[Any] | None:
        if not (stored := self._stored(task, path)):
            return None
        (given, answers, result), context = stored, self._sources.context(path)
        # In this order no question is asked that the work itself would not ask now.
        answers_now = (
            self._digest_for(path, name) or getattr(context, name)(*arguments) for name, arguments in answers
        )
        with suppress(Exception):  # The work will meet the same fault, and report it.
            if given == self._given(path, context) and all(map(eq, answers_now, answers.values())):
                return _Traced(result, answers)
        return None

    def _trace(self, work: Work[_Result], path: str) -> _Traced[_Result]:
        context = self._sources.context(path)
        if not self._label:
            return _Traced(work(path, context), None)
        answers: dict[Question, object] = {}

        def noting(name: str, function: Callable[..., object]) -> Callable[..., object]:
            def ask(*arguments: Hashable) -> object:
                if (name, arguments) in answers:
                    return function(*arguments)
                answers[name, arguments] = _FAILED
                answer = function(*arguments)
                answers[name, arguments] = self._digest_for(path, name) or answer
                return answer

            return ask

        functions: dict[str, Any] = {
            name: noting(name, each) for name, each in _parts(context).items() if callable(each)
        }
        result = work(path, replace(context, **functions))
        is_doubtful = self._sources.has_shifted or any(each is _FAILED for each in answers.values())
        return _Traced(result, None if is_doubtful else answers)

    def _digest_for(self, path: str, function: str) -> str | None:
        """What stands for an answer that is too large to keep, and that takes the reading of many files."""
        return hex(self._sources.digest_of_included(path)) if function == "included" else None

    def _stored(self, task: str, path: str) -> Any:
        stored = self._label and self._shard(task, path).get(path)
        return pickle.loads(stored) if stored else None

    def _store(self, task: str, path: str, value: object) -> None:
        if not self._sources.has_shifted:
            self._shard(task, path)[path] = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
            self._changed.add(self._name(task, path))

    def _name(self, task: str, path: str) -> str:
        return f"{task} {zlib.crc32(path.encode(errors='replace')) % _SHARDS} {self._label}"

    def _shard(self, task: str, path: str) -> dict[str, bytes]:
        if (name := self._name(task, path)) not in self._shards:
            self._shards[name] = cache.load(name) or {}
        return self._shards[name]

    def _given(self, path: str, context: Context) -> object:
        values = {name: each for name, each in _parts(context).items() if not callable(each)}
        return self._sources.digest(path), self._sources.roles[path], values | {"rules": self._own_rules}

    @cached_property
    def _own_rules(self) -> bytes:
        """A digest of the project's rules. The cache's seal covers the built-in ones."""
        builtin = f"{BUILTIN_FOLDER.resolve()}{os.sep}"
        own = [rule for rule in self._sources.rules.by_id.values() if not rule.file.startswith(builtin)]
        return hashlib.sha256(ascii(_spelled(own)).encode()).digest()


def _parts(context: Context) -> dict[str, Any]:
    return {name: getattr(context, name) for name in _CONTEXT_FIELDS}


def _spelled(value: Any) -> object:
    """With a `repr` that leaves nothing out, and is the same in each run."""
    if is_dataclass(value):
        return type(value).__name__, [_spelled(getattr(value, each.name)) for each in fields(value)]
    if isinstance(value, Mapping):
        return _spelled(list(value.items()))
    if isinstance(value, set | frozenset):
        return sorted(map(_spelled, value), key=repr)
    if isinstance(value, list | tuple):
        return type(value).__name__, list(map(_spelled, value))
    return (value.pattern, value.flags) if isinstance(value, Regex | re.Pattern) else value
