from sympy import And, sqrt

from benign_sym import Statement
from benign_sym.data.entries import Student
from benign_sym.notation import constant, define, eig, k, n, real
from benign_sym.random_data import Data, P, eigenvalue
from benign_sym.random_data.regression import X_tail
from benign_sym.random_data.tail_rows import longest_row, shortest_row

delta, L, M, h = real("delta"), real("L"), real("M"), real("h")
c = constant("c", depends_on=[h])
r_h = define("r_h", M**2 / eig[k + 1], k)

gram = X_tail * X_tail.T
concentrated = And(M**2 / L**2 <= shortest_row, longest_row <= M**2 * L**2)
error = c * L**2 * (n ** (1 - h / 4) + sqrt(n / (r_h * L**2)) + n / (r_h * L**2))
likely = 1 - c * n ** (1 - h / 4) - n * delta

# Two claims apart would each spend delta, so the printed event is also claimed whole.
upper = eigenvalue(gram, 1) <= M**2 * (L**2 + error)
lower = eigenvalue(gram, n) >= M**2 * (L**-2 - error)

theorem = Statement(
    "theorem-19",
    given={
        "delta above 0": delta > 0,
        "delta below 1/n": delta < 1 / n,
        "L above 1": L > 1,
        "M is positive": M > 0,
        "norm concentration": P(concentrated) >= 1 - n * delta,
        "h above 4": h > 4,
        "the laws tried have tails of order h": h <= 12,
    },
    claims={
        "largest": P(upper) >= likely,
        "smallest": P(lower) >= likely,
        "both at once": P(And(upper, lower)) >= likely,
    },
    data=Data(
        "isotropic rows: Gaussian, randomly scaled, and Student's t with 12 degrees of freedom",
        ("gaussian", "scaled-rows", Student(12)),
    ),
    title="The eigenvalues of the tail's Gram matrix, for heavy-tailed data",
    source="Tsigler (2024), section 2.5",
    note="Narrower than printed. The thesis defines r_{h,k} by the tails of every projection. "
    "For the laws tried and h up to 12, it is M^2 / eig[k + 1] up to a factor that depends on h "
    "and the law; that value is used, and c absorbs the factor. So the run does not test that c "
    "is the same for every law. Norm concentration is assumed for all n rows at once, with "
    "probability 1 - n delta: the printed assumption implies this, and the proof uses no more.",
)
