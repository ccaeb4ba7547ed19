"""The data of a counterexample: one draw written out, or the recipes that rebuild many."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any

import numpy as np
from msgspec import ValidationError, convert

from benign_sym.errors import InputError
from benign_sym.evaluate import Point, Undefined, Unknown
from benign_sym.evaluate.point import read_exact
from benign_sym.language.chance import GAUSSIAN
from benign_sym.language.display import text
from benign_sym.language.matrices import Arbitrary
from benign_sym.language.statement import Statement
from benign_sym.language.terms import subterms
from benign_sym.results import Counterexample
from benign_sym.sample.draws.certified import Exactly, key
from benign_sym.sample.draws.sources import Recipe, drawn
from benign_sym.sample.draws.terms import Misfit, term
from benign_sym.sample.recheck import Instance
from benign_sym.sample.trial import Reading, Trial


def counterexample(
    trial: Trial, point: Point, data: dict[str, Any] | None = None, sides: Any = (None, None)
) -> Counterexample:
    shown = {name: x for name, x in point.scalars.items() if not name.startswith("<")}
    saved = Point(shown, point.counts, point.entries).saved()
    relation = text(trial.printed.conclusion)
    return Counterexample(saved.scalars, saved.blocks, relation, sides[0], sides[1], data=data)


def saved_draw(trial: Trial, found: Instance) -> dict[str, Any]:
    """`replay` reads `matrices`. `built` shows those of a kind, which are made from them."""
    reader, built = Exactly.on(found.point, found.draw, trial.cuts, found.reduced), {}
    for node in subterms(*trial.printed.relations):
        if isinstance(node, Arbitrary) and node.kind != "any":
            with suppress(Misfit, Unknown, Undefined):
                entries = reader.dense(reader(term(node)))
                built[node.name] = [[str(x) for x in row] for row in entries]
    matrices = {
        name: [[str(Fraction(x)) for x in row] for row in entries]
        for name, entries in found.draw.items()
    }
    return {"matrices": matrices} | ({"built": built} if built else {})


def read_draw(data: Mapping[str, Any]) -> dict[str, np.ndarray]:
    try:
        matrices = convert(data.get("matrices"), dict[str, list[list[str]]])
    except ValidationError as error:
        raise InputError(f"the saved matrices cannot be read: {error}") from None
    if any(len({len(row) for row in rows}) > 1 for rows in matrices.values()):
        raise InputError("the rows of a saved matrix differ in length")
    return {
        name: np.array([[read_exact(x) for x in row] for row in rows], dtype=object)
        for name, rows in matrices.items()
    }


def saved_recipes(reading: Reading) -> dict[str, Any]:
    """A source that is drawn again inside a statistic gets a prime."""
    recipes: dict[str, Any] = {}
    for (source, _), recipe in sorted(reading.recipes.items(), key=lambda item: item[0][1]):
        name = key(source.node)
        while name in recipes:
            name += "'"
        plain = {"law": str(recipe.law), "parameter": np.asarray(recipe.parameter).tolist()}
        recipes[name] = recipe._asdict() | plain
    return {"recipes": recipes, "numpy": np.__version__}


def rebuilt(statement: Statement, data: Mapping[str, Any]) -> dict[str, np.ndarray]:
    """Each matrix that a counterexample rests on, with its draws along the first axis."""
    if "recipes" not in data:
        return {name: entries[None] for name, entries in read_draw(data).items()}
    own_laws = {str(law): law for law in (statement.data or GAUSSIAN).laws}
    matrices = {}
    for name, saved in data["recipes"].items():
        law, pieces = own_laws.get(saved["law"], saved["law"]), tuple(map(tuple, saved["pieces"]))
        recipe = Recipe(**saved)._replace(law=law, pieces=pieces)
        draws = drawn(recipe._replace(seed=tuple(recipe.seed), shape=tuple(saved["shape"])))
        matrices[name] = draws.reshape(-1, *draws.shape[-2:]).copy()
    return matrices
