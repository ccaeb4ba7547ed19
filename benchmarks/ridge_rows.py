"""Certified ridge to 50 digits, against python-flint and mpmath. All start from a numpy array."""

from collections.abc import Iterator

import mpmath
import numpy as np
from flint import arb_mat, ctx

from benchmarks.row import Row, timed
from benign_sym import solve_ridge

DIGITS, LAM = 50, 0.5
BITS = 192  # three machine words: the least that leaves the balls 50 digits


def rows() -> Iterator[Row]:
    yield against_flint(200, 2000)
    yield against_mpmath(64, 512)


def against_flint(n: int, p: int) -> Row:
    X, y = _data(n, p)

    def balls() -> list:
        with ctx.workprec(BITS):
            rows = arb_mat(n, p, X.ravel().tolist())
            columns = rows.transpose()
            gram = rows * columns
            for i in range(n):
                gram[i, i] += LAM
            return (columns * gram.solve(arb_mat(n, 1, y.tolist()))).entries()

    theirs, answer = timed(balls)
    certified = max(float(x.rad()) for x in answer) < 10**-DIGITS * max(
        abs(float(x)) for x in answer
    )
    with mpmath.workprec(BITS):
        midpoints = [mpmath.ldexp(*map(int, x.mid().man_exp())) for x in answer]
    return _row(X, y, "python-flint arb_mat", 10, theirs, midpoints if certified else [])


def against_mpmath(n: int, p: int) -> Row:
    X, y = _data(n, p)

    def floats() -> list:
        # Dot products of lists for half of the Gram matrix: far quicker than mpmath's `*`.
        with mpmath.workdps(DIGITS + 3):
            rows = [list(map(mpmath.mpf, row)) for row in X.tolist()]
            gram = LAM * mpmath.eye(n)
            for i in range(n):
                for j in range(i + 1):
                    gram[i, j] = gram[j, i] = gram[i, j] + mpmath.fdot(rows[i], rows[j])
            dual = list(mpmath.lu_solve(gram, y.tolist()))
            return [mpmath.fdot(column, dual) for column in zip(*rows, strict=True)]

    return _row(X, y, "mpmath lu_solve", 300, *timed(floats, repeats=2))


def _data(n: int, p: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng(0)
    return rng.standard_normal((n, p)), rng.standard_normal(n)


def _row(X: np.ndarray, y: np.ndarray, name: str, target: int, theirs: float, coef: list) -> Row:
    ours, fit = timed(lambda: solve_ridge(X, y, LAM, digits=DIGITS), repeats=10)
    with mpmath.workprec(2 * BITS):
        allowed = 2 * max(map(abs, fit.coef)) / 10**DIGITS
        agree = bool(coef) and all(
            abs(a - b) <= allowed for a, b in zip(fit.coef, coef, strict=True)
        )
    job = "certified ridge, {} digits, n = {:,}, p = {:,}".format(DIGITS, *X.shape)
    return Row(job, name, target, ours, theirs, agree)
