import numpy as np
import pytest
from scipy.stats import ks_2samp, norm

from benign_sym import InputError, Spectrum, simulate, solve_ridge
from benign_sym.data.design import Design
from benign_sym.data.entries import NAMED


def assert_mean(sample, truth, slack=0.0):
    error = sample.std(axis=0) / np.sqrt(len(sample))
    assert np.all(np.abs(sample.mean(axis=0) - truth) <= 4 * error + slack * np.abs(truth))
    assert np.all(error < 0.03 * np.abs(truth))


@pytest.mark.parametrize(("n", "p"), [(10, 20), (1, 9), (30, 10**9), (30, 10**15), (40, 12)])
def test_isotropic_means(n, p):
    runs = simulate(Spectrum.flat(p, 3), n, draws=2000, theta=p**-0.5)
    small, large = sorted((n, p))
    assert_mean(runs.variance, small / (large - small - 1))
    if p > n:
        assert_mean(runs.bias, 3 * (1 - n / p), slack=1e-12)
    else:
        assert not runs.bias.any()


@pytest.mark.parametrize("p", [40, 120, 480])
def test_marchenko_pastur_curves(p):
    n, ridge = 120, np.array([0.1, 0.5, 2, 10] + [-0.2] * (p == 480))
    gamma = p / n

    def stieltjes(t):
        return (np.sqrt((1 - gamma + t) ** 2 + 4 * gamma * t) - (1 - gamma + t)) / (2 * gamma * t)

    slope = -(stieltjes(ridge + 1e-6) - stieltjes(ridge - 1e-6)) / 2e-6
    runs = simulate(Spectrum.flat(p), n, n * ridge, draws=120, theta=p**-0.5)
    assert_mean(runs.variance, gamma * (stieltjes(ridge) - ridge * slope), slack=0.02)
    assert_mean(runs.bias, ridge**2 * slope, slack=0.02)


def by_definition(eig, signal, n, lam, eta, draws, entries):
    rng = np.random.default_rng(99)
    Q = NAMED[entries].draw(rng, (draws, n, len(eig))) * np.sqrt(eig)
    y = rng.choice([-1, 1], (draws, n, 1))
    labels = y * rng.choice([-1, 1], y.shape, p=[eta, 1 - eta])

    def hat(X):
        return X.mT @ np.linalg.inv(X @ X.mT + lam * np.eye(n))

    w = (hat(y * signal + Q) @ labels)[..., 0]
    return {
        "variance": (hat(Q) ** 2).sum(axis=2) @ eig,
        "bias": (hat(Q) @ Q @ signal - signal) ** 2 @ eig,
        "margin": w @ signal / np.sqrt(w**2 @ eig),
    }


@pytest.mark.parametrize(
    ("lam", "entries"), [(0, "gaussian"), (-3, "gaussian"), (20, "gaussian"), (1, "student")]
)
def test_reduced_draws_have_the_law_of_dense_ones(lam, entries):
    values, counts, signal = [1, 30, 4, 1, 0.2], [9, 2, 7, 11, 8], [0.3, 1, -0.5, 0, 0.6]
    dense = by_definition(*np.repeat([values, signal], counts, axis=1), 5, lam, 0.2, 3000, entries)
    runs = simulate(
        Spectrum(values, counts), 5, lam, 3000, theta=signal, mu=signal, eta=0.2, entries=entries
    )
    ours = runs.compute(*dense)
    for name, sample in dense.items():
        assert ks_2samp(ours[name], sample).pvalue > 1e-3, name
    together = [np.corrcoef(np.log([r["variance"], r["bias"]]))[0, 1] for r in (ours, dense)]
    assert abs(together[0] - together[1]) < 0.1


def test_bartlett_designs_have_wishart_moments():
    Z = Design([1, 7], 4).draw(np.random.default_rng(0), 20_000)
    gram = Z @ Z.mT
    assert gram.mean(axis=0) == pytest.approx(8 * np.eye(4), abs=0.1)
    assert gram.var(axis=0) == pytest.approx(8 + 8 * np.eye(4), rel=0.06)


@pytest.mark.parametrize("lam", [0, -0.5])
def test_a_draw_beside_a_spike_of_1e20_agrees_with_solve_ridge(lam):
    eig = np.array([1e20, *np.linspace(2, 1, 11)])
    X = np.random.default_rng(5).standard_normal((4, 12)) * np.sqrt(eig)
    hat = np.array([solve_ridge(X, y, lam).coef for y in np.eye(4)], dtype=float)
    [variance] = simulate(eig, 4, lam, draws=1, seed=5).variance
    assert variance == pytest.approx((hat**2 @ eig).sum(), rel=1e-10)


def test_huge_spikes_beside_a_huge_tail_reach_their_limit():
    runs = [
        simulate(Spectrum([spike, spike, 1], [1, 2, 10**9]), 20, draws=5, theta=[spike**0.5, 0, 0])
        for spike in (1e20, 1e30, 1e120)
    ]
    for other in runs[1:]:
        assert other.variance == pytest.approx(runs[0].variance, rel=1e-8)
    assert runs[2].bias == pytest.approx(runs[1].bias, rel=1e-8)


def test_a_huge_centre_keeps_the_noise_beside_it():
    margins = [simulate(Spectrum.flat(50), 10, draws=3, mu=mu).margin / mu for mu in (1e7, 1e30)]
    assert margins[1] == pytest.approx(margins[0], rel=1e-5)


@pytest.mark.parametrize("scale", [1e-280, 1e280])
def test_scale_is_irrelevant(scale):
    def run(s):
        spectrum = Spectrum([50 * s, s], [2, 90])
        return simulate(spectrum, 8, 3 * s, 4, theta=s**-0.5, mu=s**0.5)

    for name in ("variance", "bias", "margin"):
        assert getattr(run(scale), name) == pytest.approx(getattr(run(1), name), rel=1e-9)


@pytest.mark.parametrize("entries", ["gaussian", "sparse"])
def test_the_draws_do_not_depend_on_what_is_asked(entries):
    def run(lam, draws):
        spectrum = Spectrum([9, 3, 1], [2, 20, 40])
        return simulate(spectrum, 6, lam, draws, theta=1, mu=0.2, eta=0.1, entries=entries)

    many = run([-1, 0, 5], 7).compute("variance", "bias", "margin", "error")
    for name, table in many.items():
        assert getattr(run(5, 4), name) == pytest.approx(table[:4, 2], rel=1e-9)


def test_error_is_that_of_a_new_point():
    runs = simulate(Spectrum.flat(60), 10, draws=100, mu=0.2)
    assert runs.error == pytest.approx(norm.cdf(-runs.margin))
    # With mu = 1/2 and one Rademacher coordinate, half of each cluster is on the wrong side.
    runs = simulate([1], 500, draws=30, mu=0.5, entries="rademacher")
    assert_mean(runs.error, 0.5)


@pytest.mark.parametrize("name", NAMED)
def test_entries_are_isotropic(name):
    Z = NAMED[name].draw(np.random.default_rng(0), (100_000, 3))
    assert Z.T @ Z / len(Z) == pytest.approx(np.eye(3), abs=0.03)
    assert (abs(np.cov((Z**2).T)[0, 1]) < 0.1) == (name not in ("sphere", "scaled-rows"))


def test_signals_follow_the_order_in_which_eigenvalues_were_given():
    listed, signals = Spectrum([1, 5], [2, 1]).aligned(theta=[7, 8, 9], mu=[3, 4])
    assert listed.values.tolist() == [5, 1, 1]
    assert (signals["theta"].tolist(), signals["mu"].tolist()) == ([9, 7, 8], [4, 3, 3])
    cut, signals = Spectrum([1, 5], [10**9, 3]).aligned(mu={1: 2, 5: 7})
    assert (cut.counts.tolist(), signals["mu"].tolist()) == (
        [1, 2, 1, 1, 10**9 - 2],
        [2, 0, 0, 7, 0],
    )


def test_families():
    def listed(spectrum):
        return np.repeat(spectrum.values, spectrum.counts)

    i = np.arange(1, 201)
    assert listed(Spectrum.power_law(200, 1, 2)) == pytest.approx(1 / (i * np.log(i + 1) ** 2))
    assert listed(Spectrum.exponential(200, 2, 1e-3)) == pytest.approx(np.exp(-i / 2) + 1e-3, 1e-15)
    assert Spectrum.exponential(10**12, 2, 1e-3).p == 10**12
    bilevel = Spectrum.bilevel(100, s=2, q=0.5, r=0.5)
    assert bilevel.counts.tolist() == [10, 9990]
    assert bilevel.values @ bilevel.counts == pytest.approx(10_000)


flat = Spectrum.flat(5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Spectrum([]), "one or more"),
        (lambda: Spectrum([1, 0]), "positive"),
        (lambda: Spectrum([1, np.nan]), r"values\[1\] is nan"),
        (lambda: Spectrum(np.eye(2)), "a list"),
        (lambda: Spectrum([1j]), "real numbers"),
        (lambda: Spectrum([1], [1.5]), "whole"),
        (lambda: Spectrum([1], [1, 2]), "one each"),
        (lambda: Spectrum([1], [10**30]), "limit"),
        (lambda: Spectrum.power_law(10**9), "limit"),
        (lambda: Spectrum.exponential(1000), "range of float64"),
        (lambda: Spectrum.bilevel(10, 2, 3, 0.5), "needs"),
        (lambda: simulate(flat, 0), "n is 0"),
        (lambda: simulate(flat, 3, lam="x"), "lam"),
        (lambda: simulate(flat, 3, draws=10**9), "draws"),
        (lambda: simulate(flat, 3, theta=[1, 2]), "2 entries"),
        (lambda: simulate(flat, 3, eta=0.1), "mu="),
        (lambda: simulate(flat, 3, entries="cauchy"), "rademacher"),
        (lambda: simulate(flat, 3).bias, "theta="),
        (lambda: simulate(flat, 3).margin, "mu="),
        (lambda: simulate(flat, 3, mu=1e12, entries="sparse"), "Gaussian"),
        (lambda: simulate(Spectrum.flat(10**9), 3, entries="sparse"), "limit"),
        (lambda: simulate(Spectrum.flat(10**9), 6000), "limit"),
        (lambda: simulate([1e200, 1e-200], 3), "span"),
    ],
)
def test_bad_input(call, message):
    with pytest.raises(InputError, match=message):
        call()
