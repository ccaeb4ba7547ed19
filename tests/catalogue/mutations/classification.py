"""For each result on classification: a text in its file, and a replacement that makes it false."""

MUTATIONS = {
    "proposition-35": ("w_tilde / norm(w_tilde) ** 2", "w_tilde / norm(w_tilde)"),
    "lemma-37": ("n * eig[k + 1] + sqrt(n * tail_squares)", "n * eig[k + 1]"),
    "lemma-39": ("k < n / c_B", "k < n * c_B"),
    "corollary-46": ("P(margin >= C)", "P(margin <= C)"),
    "lemma-49": ("identity(p) + amount * M", "amount * identity(p) + M"),
    "corollary-51": ("c * (1 + alpha_at_lam)", "c"),
    "corollary-52": ("alpha_at_lam_prime / c <=", "alpha_at_lam_prime**2 / c <="),
    "lemma-53": ("C / c * alpha_at_lam_prime", "C / c * alpha_at_lam_prime**2"),
    "corollary-54": (">= C * at(lam_prime", ">= C**2 * at(lam_prime"),
    "lemma-55": (": alpha_at_lam >= C", ": -alpha_at_lam >= C"),
    "corollary-57": ("big_o(sqrt(c) / log", "big_o(c / log"),
    "theorem-58": ("n * mu_sigma_norm**2 + squares", "squares"),
    "theorem-60": ("(mu_norm**2 - threshold)", "(mu_norm**4 - threshold)"),
    "theorem-61": ("(1 - c * n * eig[j] / Lambda) - c * mu_sigma_norm", "mu_norm**2"),
    "theorem-63": ("normal_cdf(-(", "normal_cdf(("),
}
