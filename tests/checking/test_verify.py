"""`verify` accepts a saved run, and nothing that differs from it."""

import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sympy import Sum

from benign_sym import InputError, Statement, check, verify
from benign_sym.notation import constant, eig, i, n, p

trace = Sum(eig[i], (i, 1, p))
CLAIMS = {"true": trace <= p * eig[1], "false": trace <= 2 * eig[1]}
MINE = Statement("mine", claims=CLAIMS | {"constant": 2 * eig[1] <= constant("c") * trace})


@pytest.fixture(scope="module")
def saved():
    return check(MINE).to_json()


@pytest.fixture(scope="module")
def replayed(tmp_path_factory):
    path = tmp_path_factory.mktemp("runs") / "run.json"

    def replayed(content, statement=MINE):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return verify(path, statement)

    return replayed


def test_a_run_is_borne_out(saved, replayed):
    result = replayed(saved)
    assert result and len(result.replays) == 3


@pytest.mark.parametrize(
    "change",
    [
        lambda s, true, false, c: true["proofs"][0].update(
            certificate=c["proofs"][0]["certificate"]
        ),
        lambda s, true, false, c: true["proofs"][0]["witness"]["scalars"].update(n="0"),
        lambda s, true, false, c: true["proofs"].clear(),
        lambda s, true, false, c: true.update(verdict="tested"),
        lambda s, true, false, c: true.update(verdict="refuted"),
        lambda s, true, false, c: false["counterexample"]["blocks"][0].update(count="2"),
        lambda s, true, false, c: false["counterexample"]["blocks"][0].update(count="4"),
        lambda s, true, false, c: false["counterexample"]["blocks"][0].update(eig="-1"),
        lambda s, true, false, c: false["counterexample"]["scalars"].update(n="3/2"),
        lambda s, true, false, c: false["counterexample"]["scalars"].update(n="__import__('os')"),
        lambda s, true, false, c: false.update(verdict="proved") or s.update(verdict="proved"),
        lambda s, true, false, c: false.update(verdict="tested") or s.update(verdict="tested"),
        lambda s, true, false, c: c["constants"].update(c="1"),
        lambda s, true, false, c: s.update(verdict="proved"),
        lambda s, true, false, c: s["claims"].remove(false) or s.update(verdict="proved"),
    ],
)
def test_any_change_to_the_run_fails(saved, replayed, change):
    run = json.loads(saved)
    change(run["statements"][0], *run["statements"][0]["claims"])
    assert not replayed(json.dumps(run))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_run_is_read_as_shells_and_editors_save_it(saved, replayed, encoding):
    assert replayed(json.dumps(json.loads(saved), indent=2).replace("\n", "\r\n").encode(encoding))


def test_a_changed_statement_fails(saved, replayed):
    assert not replayed(saved, MINE.variant("mine", given=[n >= 1, p >= 1]))


@pytest.mark.parametrize("content", ["", "[]", '{"format": 2}', '{"format": 1}', "[" * 10**5])
def test_a_foreign_file_gets_a_clear_error(replayed, content):
    with pytest.raises(InputError, match="run.json"):
        replayed(content)


def test_an_id_in_a_run_never_leads_to_a_file(saved, replayed, write):
    trap = write("trap.py", "open(__file__ + '.ran', 'w')")
    with pytest.raises(InputError, match="no statement has the id"):
        replayed(saved.replace('"mine"', json.dumps(str(trap))))
    assert not trap.with_suffix(".py.ran").exists()


JSON = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.sampled_from(["", "0", "1/0", "proved", "1e999"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("count"), inner),
    max_leaves=3,
)


def places(node):
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


@given(st.data())
def test_a_damaged_run_never_gets_a_traceback_or_a_proof_of_the_false_claim(saved, replayed, data):
    run = json.loads(saved)
    node, key = data.draw(st.sampled_from(list(places(run))))
    node[key] = data.draw(JSON)
    text = json.dumps(run).encode()
    cut = data.draw(st.just(len(text)) | st.integers(0, len(text)))
    with suppress(InputError):
        borne_out = [(x.claim, x.verdict) for x in replayed(text[:cut]).replays if not x.fault]
        assert ("false", "proved") not in borne_out
