"""The quantities of chapter 3, on classification (section 3.4 and Lemma 47).

Each is an expression in n, k, lam, eig and mu. Use `.subs` to take one at another lam or k.
"""

from sympy import Min, Sum, sqrt

from benign_sym.language.symbols import define, eig, k, lam, mu, n, p
from benign_sym.language.symbols import private_index as i
from benign_sym.regression import first_cut, tail, tail_squares

Lambda = define("Lambda", lam + tail)
tail_signal = Sum(mu[i] ** 2, (i, k + 1, p))
tail_noise = Sum(eig[i] * mu[i] ** 2, (i, k + 1, p))

_shrinkage = Lambda / (n * eig[i]) + 1  # an entry of Lambda/n Sigma^-1 + I
V = define("V", Sum(_shrinkage**-2, (i, 1, k)) / n + n * tail_squares / Lambda**2)
DeltaV = define(
    "ΔV",
    Min(1 / n, n * eig[1] ** 2 / Lambda**2) + (n * eig[k + 1] ** 2 + tail_squares) / Lambda**2,
    latex=r"\Delta V",
)
B = define(
    "B", (Lambda / n) ** 2 * Sum(mu[i] ** 2 / (eig[i] * _shrinkage**2), (i, 1, k)) + tail_noise
)
Diamond = define("Diamond", sqrt(n * B / Lambda**2), latex=r"\Diamond")
M = define("M", Lambda / n * Sum(mu[i] ** 2 / (eig[i] * _shrinkage), (i, 1, k)) + tail_signal)
N = define("N", n * M / Lambda)

# Norms of the whole signal.
mu_norm = define("‖μ‖", sqrt(Sum(mu[i] ** 2, (i, 1, p))), latex=r"\|\mu\|")
mu_sigma_norm = define("‖μ‖_Σ", sqrt(Sum(eig[i] * mu[i] ** 2, (i, 1, p))), latex=r"\|\mu\|_\Sigma")

# The same bounds through k*.
k_star = first_cut(Lambda.body >= n * eig[k + 1], last=k)
Lambda_star = define("Λ*", Lambda.body.subs(k, k_star), latex=r"\Lambda_*")
_head_signal = Sum(mu[i] ** 2 / eig[i], (i, 1, k_star))
V_star = define("V*", k_star / n + n * tail_squares.subs(k, k_star) / Lambda_star**2, latex="V_*")
Diamond_star = define(
    "◇*",
    sqrt(_head_signal / n + n * tail_noise.subs(k, k_star) / Lambda_star**2),
    latex=r"\Diamond_*",
)
N_star = define("N*", _head_signal + n * tail_signal.subs(k, k_star) / Lambda_star, latex="N_*")
