"""One small change to each spectral and limit result, after which it must no longer hold."""

MUTATIONS = {
    "lemma-10": ("r >= b * n", "r >= 2 * b * n"),
    "theorem-12": ("(j, 0, place - 2)", "(j, 0, place - 1)"),
    "lemma-13": ("R <= r**2", "R <= r**2 * 999 / 1000"),
    "theorem-15": ("n ** (1 / (1 - alpha))", "n ** (1 / (1 - alpha) + 4)"),
    "theorem-25": ("B_lower / B <= 1", "1000 * B_lower / B <= 999"),
    "lemma-27": ("k < n / c", "k < 2 * n / c"),
    "lemma-29": ("n / (2 * Max(2, (c + 1) ** 2))", "1001 * n / (1000 * Max(2, (c + 1) ** 2))"),
    "lemma-30": ("ratio > 1 - 1 / c", "ratio > 1 - 99 / (100 * c)"),
    "proposition-40": ("V <= k / n +", "V <= 999 * k / (1000 * n) +"),
    "lemma-41": ("DeltaV <= 3 / n", "DeltaV <= 2997 / (1000 * n)"),
    "lemma-47": ("V >= V_star / 4", "V >= V_star * 1001 / 4000"),
    "lemma-48": ("N_a >= N / 2", "N_a >= N * 1001 / 2000"),
    "lemma-50": ("c * (1 + bound)", "c * bound"),
    "lemma-56": ("ratio <= largest", "1001 * ratio <= 1000 * largest"),
    "proposition-59": ("earlier_bound / 4", "earlier_bound * 354 / 1000"),
    "proposition-62": ("earlier_bound / 6", "earlier_bound / 2"),
    "proposition-64": ("(10 * sqrt(p))", "(2 * sqrt(p))"),
    "proposition-65": (
        "Tends(simpler, sqrt(2 / pi))",
        "Tends(simpler, sqrt(2 / pi) * 1001 / 1000)",
    ),
    "lemma-78": ("Tends(r.subs(k, n) / n, oo)", "Tends(r.subs(k, n) / log(n), oo)"),
    "lemma-79": ("Tends(n / R.subs(", "Tends(n**2 / R.subs("),
    "lemma-90": ("sqrt(log((3 + 1 / eta) / 2))", "sqrt(log((3 + 3 / eta) / 2))"),
}
