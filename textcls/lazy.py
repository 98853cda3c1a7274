"""A property that is computed once."""

from collections.abc import Callable
from threading import Lock
from typing import Any, Generic, TypeVar

from textcls.progress import pulse

T = TypeVar("T")


class lazy(Generic[T]):
    """`cached_property` for slow work. Python 3.11's has one lock for all objects, so they would queue."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute, self._name = compute, compute.__name__
        self._locks: dict[int, Lock] = {}

    def __get__(self, holder: object, owner: type) -> T:
        lock, values = self._locks.setdefault(id(holder), Lock()), vars(holder)
        while not lock.acquire(timeout=0.2):
            pulse()
        try:
            if self._name not in values:
                values[self._name] = self._compute(holder)
            value: T = values[self._name]
            return value
        finally:
            self._locks.pop(id(holder), None)
            lock.release()
