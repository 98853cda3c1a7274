"""Remembers the results of stages, by the stage and its inputs."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from dataclasses import is_dataclass
from threading import Lock
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from textcls.experiment.disk_cache import DiskCache

T = TypeVar("T")


class StageCache:
    """Settings are keys by value and results by identity, so a lookup never reads a corpus.

    Each stage keeps its latest few results. When one goes, so does all that was computed from it.
    """

    made_of = ()  # as an input, it changes no result

    def __init__(self, disk: "DiskCache | None" = None) -> None:
        self.disk = disk
        self._stages: dict[Hashable, dict[tuple[Hashable, ...], Future[Any]]] = {}
        self._lock = Lock()

    def run(
        self,
        stage: Callable[..., T],
        *inputs: Hashable,
        keep: int = 1,
        slot: Hashable = None,
        lasting: bool = False,
    ) -> T:
        """`stage(*inputs)`. A second thread that asks for the same result waits for the first.

        Results in different slots do not push each other out. A `lasting` one is also kept on disk.
        """
        with self._lock:
            results = self._stages.setdefault((stage, slot), {})
            known = results.pop(inputs, None)
            future: Future[T] = known or Future()
            results[inputs] = future
            while len(results) > keep:
                self._forget(results.pop(next(iter(results))))
        if known is None:
            try:
                future.set_result(self.disk.run(stage, inputs, lasting) if self.disk else stage(*inputs))
            except BaseException as error:
                with self._lock:
                    results.pop(inputs, None)
                future.set_exception(error)
        return future.result()

    def _forget(self, future: Future[Any]) -> None:
        if not future.done() or future.exception() or not is_dataclass(gone := future.result()):
            return
        for results in self._stages.values():
            for inputs in [inputs for inputs in results if any(given is gone for given in inputs)]:
                if dependent := results.pop(inputs, None):
                    self._forget(dependent)
