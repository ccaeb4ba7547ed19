"""One break for each of the main theorems on random data, and for Lemmas 86 and 89."""

MUTATIONS = {
    "lemma-86": ("tail = largest**2 * trace(", "tail = smallest**2 * trace("),
    "lemma-89": ("lift * (1 - form(nu, Delta_y))", "lift * (1 + form(nu, Delta_y))"),
    "theorem-11": ("P(variance / c <= k / n + n / R)", "P(variance / c <= n / R)"),
    "theorem-16": ("variance / c <= V.subs(k, cut)", "variance / c <= V.subs(k, cut) ** 2"),
    "theorem-17": ('"bias": bias_claim(B)', '"bias": bias_claim(B**2)'),
    "theorem-20": ("n * largest**2 * tail_squares", "n * largest * tail_squares"),
    "theorem-34": ("return P(negative < Infimum(", "return P(negative > Infimum("),
    "theorem-42": ("spread = (1 + N * sigma_eta) * sqrt(", "spread = sqrt("),
    "theorem-43": ("N / sqrt(V + n * Diamond**2)", "N / sqrt(V + n * Diamond**4)"),
    "theorem-45": ("tight_bound / c", "tight_bound**2 / c"),
}
