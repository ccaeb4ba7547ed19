import pickle

import pytest
from sympy import Eq, Mul, Pow, Rational, Sum, Symbol, sin

from benign_sym import InputError, Statement, load
from benign_sym.language.display import latex, text
from benign_sym.language.identity import fingerprint, packed
from benign_sym.language.load import load_targets
from benign_sym.notation import constant, define, eig, i, k, lam, n, p, real, sequence


def nested(depth):
    x = lam
    for _ in range(depth):
        x = 1 / (1 + x)
    return x


@pytest.mark.parametrize(
    ("claim", "remedy"),
    [
        (eig[1] >= 0.35, r'Rational\("0.35"\)'),
        (n == p, "Eq.*Ne"),
        (eig[1] + 1, "a relation"),
        (sin(lam) <= 1, "not in the language"),
        (Symbol("x") <= 1, r'real\("x"\)'),
        (eig[i] > 0, "outside a Sum"),
        (real("x") <= sequence("x")[1], "two different things"),
        (lam**1001 >= 0, "exponent"),
        (lam <= 10**1000, "digits"),
        (nested(40) >= 0, "nested"),
    ],
    ids=range(10),
)
def test_what_is_outside_the_language_is_refused_with_its_remedy(claim, remedy):
    with pytest.raises(InputError, match=remedy):
        Statement("mine", claims=claim)


def test_k_is_constrained_only_where_it_occurs():
    assert (k < p) in Statement("a", claims=eig[k + 1] > 0).standing
    assert (k < p) not in Statement("a", claims=eig[1] > 0, hints=[k < p]).standing


def test_a_packed_statement_keeps_a_pole_that_sympy_would_cancel():
    pole = Mul(lam, Pow(lam, -1), evaluate=False)
    statement = Statement("a", claims=Sum(pole + eig[i], (i, 1, p)) >= pole)
    assert fingerprint(pickle.loads(packed(statement))) == fingerprint(statement)


def test_the_fingerprint_follows_the_mathematics_alone():
    def of(a, c, **more):
        return fingerprint(Statement("a", claims=a[1] <= c * lam, **more))

    a, c = sequence("a"), constant("c")
    assert of(a, c) == of(a, c, title="another", hints=[lam > 0])
    others = [of(sequence("a", True), c), of(a, constant("c", [lam])), of(a, c, given=[Eq(n, 1)])]
    assert len({of(a, c), *others}) == 4


def test_quantities_are_displayed_by_name_and_names_stay_text():
    assert text(load("41").claims["delta V against V"]) == "ΔV ≤ 4·V"
    assert latex(define("50% \\x", lam) * Rational(1, 2)).count(r"\% \textbackslash{}x") == 1


@pytest.mark.parametrize("name", ["lemma-41", "41", "Lemma 41", "LEMMA_41"])
def test_an_id_is_read_as_people_type_it(name):
    assert load(name).id == "lemma-41"


def test_an_unknown_id_suggests_near_ones():
    with pytest.raises(InputError, match="did you mean proposition-59"):
        load("lemma-59")


def test_only_what_a_file_defines_is_checked(write):
    write("theirs.py", "theirs = Statement('theirs', claims=n >= 1)")
    mine = write(
        "mine.py",
        """
        from theirs import theirs
        printed = Statement("printed", claims=n >= 2)
        mine = Statement("mine", claims=n >= 1, errata=[printed])
        """,
    )
    assert [statement.id for statement in load_targets([mine]).statements] == ["mine"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\nx = (", "bad.py:4: SyntaxError"),
        ("x = 1\ny = nothing", "bad.py:5: NameError"),
        ("x = 1", "no statement"),
        ("s = Statement('a', claims=1 <= n <= p)", "bad.py:4: Python cannot decide"),
        ("s = Statement('good', claims=n >= 1)", "already used"),
        ("raise SystemExit(0)", "bad.py:4"),
    ],
)
def test_a_bad_file_gets_its_line_and_costs_no_other(write, source, message):
    good = write("good.py", "s = Statement('good', claims=n >= 1)")
    loaded = load_targets([good, write("bad.py", source)])
    assert [statement.id for statement in loaded.statements] == ["good"]
    assert len(loaded.errors) == 1 and message in loaded.errors[0]
