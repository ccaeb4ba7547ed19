"""A statement exactly as written: its fingerprint, and copies that sympy does not simplify."""

import copyreg
import hashlib
import io
import pickle
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from sympy import Add, Basic, Function, Max, Min, Mul, Pow, Symbol
from sympy.core.relational import Relational

if TYPE_CHECKING:
    from benign_sym.language.statement import Statement

# Their constructors simplify: x/x would lose its pole.
_SIMPLIFYING = (Add, Mul, Pow, Min, Max, Function, Relational)


def fingerprint(statement: "Statement") -> str:
    """Changes with the mathematics, and not with titles, hints or the names of hypotheses."""
    claims = sorted((name, digest(claim)) for name, claim in statement.claims.items())
    return digest((sorted(map(digest, statement.assumptions)), claims, repr(statement.data)))


def digest(thing: Any) -> str:
    """The same in every process."""
    return _node_digest(thing) if isinstance(thing, Basic) else _hashed(repr(thing))


@lru_cache(maxsize=65536)
def _node_digest(node: Basic) -> str:
    parts = node.args or (str(node), *getattr(node, "traits", ()))
    return _hashed(" ".join([type(node).__name__, *map(digest, parts)]))


def _hashed(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:24]


def substituted(node: Basic, values: Mapping[Symbol, Basic]) -> Basic:
    if node in values or not node.args:
        return values.get(node, node)
    args = [substituted(arg, values) for arg in node.args]
    if all(new is old for new, old in zip(args, node.args, strict=True)):
        return node
    return rebuilt(node, args)


def rebuilt(node: Basic, args: list[Basic]) -> Basic:
    return node.func(*args, evaluate=False) if isinstance(node, _SIMPLIFYING) else node.func(*args)


def packed(statement: "Statement") -> bytes:
    """A pickle that needs no statement file, and whose loading runs no sympy constructor twice."""
    stream = io.BytesIO()
    _Packer(stream).dump(statement)
    return stream.getvalue()


class _Packer(pickle.Pickler):
    def reducer_override(self, node: Any) -> Any:
        if not isinstance(node, _SIMPLIFYING):
            return NotImplemented
        slots = set(copyreg._slotnames(type(node))) - {"_mhash", "_assumptions"}  # type: ignore[attr-defined]
        state = {slot: getattr(node, slot) for slot in slots if hasattr(node, slot)}
        return _restored, (type(node), state | getattr(node, "__dict__", {}))


def _restored(kind: type, state: dict[str, Any]) -> Basic:
    node = Basic.__new__(kind)
    for slot, content in state.items():
        setattr(node, slot, content)
    return _shared(node)


@lru_cache(maxsize=65536)
def _shared(node: Basic) -> Basic:
    """The first node that was equal to it. Caches compare nodes, and stop at identical ones."""
    return node
