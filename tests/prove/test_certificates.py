"""A certificate proves its own statement and nothing else, and no data can harm the kernel."""

import copy
import json
import os
import random
import subprocess
import sys

import pytest
from sympy import Eq, Rational, Sum

from benign_sym import Statement, load
from benign_sym.notation import eig, i, k, lam, n, p
from benign_sym.prove import accepts, find_certificate

tail = Sum(eig[i], (i, k + 1, p))
freedom = Sum(eig[i] / (eig[i] + lam), (i, 1, p))


def part(given, claim):
    (only,) = Statement("test", given, claim).parts("main")
    return only


PART = part([lam > 0], freedom <= k + tail / lam)


@pytest.fixture(scope="module")
def certificate():
    return json.loads(json.dumps(find_certificate(PART).certificate))


def test_it_is_accepted_after_a_trip_through_json(certificate):
    assert accepts(PART, certificate)
    assert accepts(PART.assuming(n > 3), certificate)


@pytest.mark.parametrize(
    "other",
    [
        part([lam > 0], freedom <= k + Rational(999, 1000) * tail / lam),
        part([lam > 0], freedom < k + tail / lam),
        part([lam >= 0], freedom <= k + tail / lam),
        part([], freedom <= k + tail / lam),
        PART._replace(hypotheses=(lam > 0,)),
    ],
)
def test_it_does_not_carry_over(certificate, other):
    assert not accepts(other, certificate)


def test_every_changed_number_is_rejected(certificate):
    numbers = [place for place, node in enumerate(certificate["terms"]) if node[0] == "num"]
    assert numbers
    for place in numbers:
        changed = copy.deepcopy(certificate)
        changed["terms"][place][1] = "7/3"
        assert not accepts(PART, changed)


def mutated(certificate, draw):
    changed = copy.deepcopy(certificate)
    table = changed[draw.choice(["terms", "steps"])]
    place = draw.randrange(len(table))
    row, column = table[place], draw.randrange(3)
    if draw.random() < 0.1:
        del table[place]
    elif isinstance(row[column], list) and row[column]:
        row[column][draw.randrange(len(row[column]))] += draw.choice([-2, -1, 1, 2])
    else:
        row[column] = draw.choice([other[column] for other in table] + [None, 1.5, "", [[]]])
    return changed


def test_mutants_never_prove_a_false_twin_and_survive_only_with_an_idle_premise(certificate):
    twin, draw = part([lam > 0], freedom <= k + Rational(999, 1000) * tail / lam), random.Random(0)
    mutants = [m for _ in range(300) if (m := mutated(certificate, draw)) != certificate]
    assert not any(accepts(twin, mutant) for mutant in mutants)
    survivors = [mutant for mutant in mutants if accepts(PART, mutant)]
    assert len(survivors) < len(mutants) / 20
    for mutant in survivors:  # a premise that a step does not need leaves the proof correct
        assert mutant["terms"] == certificate["terms"]
        assert [step[:2] for step in mutant["steps"]] == [step[:2] for step in certificate["steps"]]


def test_a_proof_that_assumes_its_claim_is_rejected(certificate):
    last = len(certificate["steps"]) - 1
    premises = certificate["steps"][last][2]
    goals = [certificate["steps"][place][1] for place in premises]
    steps = [
        *certificate["steps"],
        ["assume", goals[-1], []],
        ["both", [], [*premises[:-1], last + 1]],
    ]
    assert not accepts(PART, certificate | {"steps": steps})


X = ["real", "x", []]


def squarings(count):
    return [["mul", "", [place, place]] for place in range(2, 2 + count)]


def expanding(terms):
    last = len(terms) - 1
    return {"terms": [*terms, ["ge", "", [last, last]]], "steps": [["algebra", [last + 1, 0], []]]}


@pytest.mark.parametrize(
    "data",
    [
        None,
        "proved",
        [],
        {"terms": [], "steps": []},
        {"terms": 3, "steps": None},
        {"terms": [["num", "1/0", []]], "steps": []},
        {"terms": [["num", "__import__('os')", []]], "steps": []},
        {"terms": [["num", "9" * 100_000, []]], "steps": []},
        {"terms": [["add", "", [0]]], "steps": []},
        {"terms": [[[], "", []]], "steps": []},
        {"terms": [X], "steps": [["assume", [-1], []]]},
        {"terms": [X], "steps": [["assume", [True], []]]},
        {"terms": [X], "steps": [["__class__", [0], []]]},
        {"terms": [X], "steps": [["assume", [0], []]]},
        expanding([["num", "1", []], X, ["add", "", [0, 1]], *squarings(60)]),
        expanding([["num", "1", []], X, ["num", "3", []], *squarings(60)]),
        expanding([["num", "1", []], X, ["num", str(10**30), []], ["pow", "", [2, 2]]]),
        expanding(
            [["num", "1", []], ["num", "3", []], ["num", f"-1/{10**30}", []], ["pow", "", [1, 2]]]
        ),
        expanding([["num", "1", []], *(["add", "", [place]] for place in range(20_000))]),
    ],
    ids=lambda _: "",
)
def test_malformed_or_explosive_data_is_refused(data):
    assert accepts(PART, data) is False


def test_contradictory_hypotheses_prove_anything():
    absurd = part([Eq(k, 0), k >= 1], tail < 0)
    assert accepts(absurd, find_certificate(absurd).certificate)


def test_another_process_finds_the_same_certificate():
    code = (
        "import json, benign_sym; from benign_sym.prove import find_certificate as find;"
        "print(json.dumps(find(*benign_sym.load('47').parts('N lower')).certificate))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    output = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, env=environment, check=True
    )
    here = find_certificate(*load("47").parts("N lower")).certificate
    assert here is not None and json.loads(output.stdout) == here
