MUTATIONS = {
    "lemma-88": ("lift * (1 - form(nu, Delta_y))", "lift * (1 + form(nu, Delta_y))"),
    "lemma-98": ("c * t * norm(A**-1 * nu)", "c * t * norm(A**-1 * nu) ** 2"),
    "lemma-99": ("- 9 / a_n * norm(leak) ** 2", ""),
    "lemma-100": ("identity(k) + Q_head.T", "identity(k) - Q_head.T"),
    "lemma-102": ("head**2 + tail_noise", "head**2"),
    "lemma-103": ("c * sigma_eta * n / Lambda", "c * sigma_eta * n / Lambda**2"),
    "lemma-104": ("(c * Lambda**2)", "(c * Lambda)"),
    "lemma-105": ("c * (1 + t) * N", "c * (1 + t) * Diamond"),
    "lemma-106": ("- Rational(7, 2) *", "+ Rational(7, 2) *"),
    "lemma-107": ("fit >= trace(W) / c_y", "fit >= trace(W) ** 2 / c_y"),
    "lemma-108": ("trace(W) >= V / c", "trace(W) >= 1 / c"),
    "lemma-109": ("n * Diamond**2", "n * Diamond**2 + 1"),
}
