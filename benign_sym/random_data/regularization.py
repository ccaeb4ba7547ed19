"""What the results of section 3.6, on the effect of the ridge parameter, have in common."""

from sympy import Eq, Max, Rational, Sum, sqrt

from benign_sym.classification import Diamond, N, V, tail_squares
from benign_sym.language.symbols import constant, define, eig, k, lam, mu, n, real
from benign_sym.language.symbols import private_index as i
from benign_sym.random_data.classification import alpha, eta

L, lam_prime = real("L"), real("lam_prime")
delta, epsilon = constant("delta"), constant("epsilon", value=Rational(1, 4))
alpha_at_lam = alpha(epsilon)
alpha_at_lam_prime = define("α′", alpha_at_lam.body.subs(lam, lam_prime), epsilon, latex=r"\alpha'")
no_label_noise = {"no label noise": Eq(eta, 0)}

# How far the eigenvalues of A_k stray from Lambda (Lemma 37).
tail_spread = Max(n * eig[k + 1], sqrt(n * tail_squares))

# Squared norms of the head of mu: plain, weighted by Sigma, and weighted by its inverse.
head_signal = Sum(mu[i] ** 2, (i, 1, k))
head_noise = Sum(eig[i] * mu[i] ** 2, (i, 1, k))
head_whitened = Sum(mu[i] ** 2 / eig[i], (i, 1, k))

# Theorem 45: the quantile alpha, up to a constant factor.
tight_bound = define("bound", N / (sqrt(V) + sqrt(n) * Diamond), latex=r"\mathrm{bound}")
