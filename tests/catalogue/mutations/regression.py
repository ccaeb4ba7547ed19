"""For each result on regression: a text in its file, and a replacement that makes it false."""

MUTATIONS = {
    "lemma-3": ("(z.T * rest**-1 * z)) ** 2", "(z.T * rest**-1 * z))"),
    "lemma-4": ("total + c * spread", "total + c * n * eig[1]"),
    "lemma-6": ("<= c * tail", "<= c * tail**2"),
    "lemma-7": (
        "eigenvalue(A, k + 1) <= eigenvalue(A_k, 1)",
        "eigenvalue(A, 1) <= eigenvalue(A_k, 1)",
    ),
    "lemma-8": ("bound = l / n + n", "bound = n"),
    "lemma-9": ("variance >= (k + 1) / (c * b**2 * n)", "variance >= (k + 1) * b**2 / (c * n)"),
    "lemma-18": ("rho >= 1 / (c * L)", "rho >= L / c"),
    "theorem-19": ("(L**-2 - error)", "(L**2 + error)"),
    "corollary-21": ("variance / c <= V", "variance / c <= V * Lambda"),
    "lemma-22": ("(eig[k + 1] ** 2 * (rho + 1) ** 2)", "(eig[k + 1] ** 2 * (rho + 1))"),
    "lemma-23": ("eig[i] * theta[i] ** 2", "theta[i] ** 2"),
    "lemma-24": ("c * L),", "c / L),"),
    "lemma-26": ("/ c), L_prime)", "/ c), L_prime / (1 + eig[1]))"),
    "corollary-28": ("Sum(eig[i] ** 2 / (level", "Sum(eig[i] ** 3 / (level"),
    "lemma-31": ("spread = n * eig[k + 1] + sqrt(n * tail_squares)", "spread = n * eig[k + 1]"),
    "lemma-32": ("tail**2 / n**2", "tail / n**2"),
    "lemma-33": ("    + norm(theta_tail, Sigma_tail) ** 2\n", ""),
    "lemma-66": ("inner * V.T * A**-2 * V * inner", "inner * V.T * A**-2 * V"),
    "lemma-87": ("bias / c <= bound(bottom**2)", "bias / c <= eig[1] * bound(bottom**2)"),
}
