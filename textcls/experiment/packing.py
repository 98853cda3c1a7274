"""A stage's result as JSON and arrays. Nothing is pickled, so reading one runs no code."""

import json
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from scipy.sparse import csr_matrix

_PLAIN = frozenset({type(None), bool, int, float, str})
_COLLECTIONS: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "list": list,
    "frozenset": frozenset,
    "dict": dict,
}


def write_result(file: BinaryIO, result: object, name_of: Callable[[object], str | None]) -> None:
    """Other results within it are written as their names. An unknown kind of value raises `TypeError`."""
    arrays: dict[str, Any] = {}

    def packed(value: Any) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if isinstance(value, np.ndarray | np.generic) and value.dtype != object:
            arrays[place := str(len(arrays))] = value
            return ["array", place]
        if kind in _COLLECTIONS.values():
            items = list(value.items() if kind is dict else value)
            is_flat = _PLAIN.issuperset(map(type, items))
            return [kind.__name__, is_flat, items if is_flat else list(map(packed, items))]
        if kind is csr_matrix:
            return ["sparse", packed((value.data, value.indices, value.indptr)), value.shape]
        if kind is range:
            return ["range", value.start, value.stop, value.step]
        if isinstance(value, Path):
            return ["path", str(value)]
        if value is not result and (name := name_of(value)):
            return ["named", name]
        if not is_dataclass(value) or not kind.__module__.startswith("textcls."):
            raise TypeError(kind)
        own = {field.name: packed(getattr(value, field.name)) for field in fields(value)}
        return ["value", kind.__module__.removeprefix("textcls."), kind.__name__, own]

    text = json.dumps(packed(result), ensure_ascii=False).encode(errors="surrogatepass")
    np.savez(file, allow_pickle=False, text=np.frombuffer(text, np.uint8), **arrays)


def read_result(path: Path, named: Callable[[str], object]) -> Any:
    def unpacked(value: Any) -> Any:
        match value:
            case ["array", place]:
                return array if (array := arrays[place]).ndim else array[()]
            case ["sparse", parts, shape]:
                return csr_matrix(unpacked(parts), tuple(shape))
            case ["range", *bounds]:
                return range(*bounds)
            case ["path", written]:
                return Path(written)
            case ["named", name]:
                return named(name)
            case ["value", module, kind, own]:
                found = object.__new__(getattr(import_module(f"textcls.{module}"), kind))
                vars(found).update({name: unpacked(part) for name, part in own.items()})
                return found
            case [kind, is_flat, items]:
                return _COLLECTIONS[kind](items if is_flat else map(unpacked, items))
        return value

    with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
        return unpacked(json.loads(arrays["text"].tobytes().decode(errors="surrogatepass")))
