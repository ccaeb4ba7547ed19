from sympy import Sum

from benign_sym import Statement
from benign_sym.notation import ForAll, i, p, real, sequence

gamma, G = real("gamma"), real("G")
distance, gap = sequence("d", nonnegative=True), sequence("gap", nonnegative=True)
one_step = distance[i + 1] <= distance[i] - 2 * gamma * gap[i] + gamma**2 * G**2
regret = Sum(gap[i], (i, 1, p - 1))
lemma = Statement(
    "sgd-regret",
    given={"step size": gamma > 0, "descent": ForAll(one_step, (i, 1, p - 1))},
    claims=regret <= distance[1] / (2 * gamma) + (p - 1) * gamma * G**2 / 2,
    title="The gaps of p - 1 steps of SGD, where d is the squared distance to the optimum",
    source="Nemirovski, Juditsky, Lan and Shapiro (2009), Robust stochastic approximation "
    "approach to stochastic programming",
)

# The noise of one step is left out.
twin = lemma.variant(
    "sgd-regret-twin",
    given={**lemma.given, "a step is taken": p >= 2},
    claims=regret <= distance[1] / (2 * gamma) + (p - 2) * gamma * G**2 / 2,
)
