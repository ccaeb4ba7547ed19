from benign_sym import Statement
from benign_sym.notation import p, real
from benign_sym.random_data import ANY_MATRIX, identity, matrix, norm

v, M = matrix("v", p), matrix("M", p, p, "pd")
s, t = real("s"), real("t")


def f(w):
    return v.T * w / norm(w)


def shrunk(amount):
    return (identity(p) + amount * M) ** -1 * v


lemma = Statement(
    "lemma-49",
    given={"v is not zero": norm(v) > 0, "s is not negative": s >= 0, "t is later": s <= t},
    claims={"non-increasing": f(shrunk(t)) <= f(shrunk(s))},
    data=ANY_MATRIX,
    title="Shrinking turns a vector steadily away from itself",
    source="Tsigler (2024), section 3.6",
)
