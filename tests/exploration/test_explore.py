import json
from fractions import Fraction

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import brentq

from benign_sym import InputError, Spectrum, explore
from benign_sym.cli.explore import explore as command
from benign_sym.exploration import sampling

SPIKED = "spiked:p=2000,k=2,spike=1e4"


def run(*arguments):
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(1, 9), st.integers(1, 12)), min_size=1, max_size=5),
    st.integers(1, 12),
    st.integers(-20, 20),
    st.sampled_from(["e-1", "e-200", "e200"]),
)
def test_k_star_and_its_bound_against_sums_written_out(blocks, n, lam, unit):
    eig = sorted((value for value, count in blocks for _ in range(count)), reverse=True)
    k = next((k for k in range(len(eig)) if lam + sum(eig[k:]) > n * eig[k]), None)
    spectrum = Spectrum([float(f"{value}{unit}") for value, _ in blocks], [c for _, c in blocks])
    found = explore(spectrum, n, float(f"{lam}{unit}"))
    assert found.k_star == k
    bound = found.theory.bounds(found.problem.lam)["variance"]
    if k is None:
        assert bound is None
    else:
        tail = Fraction(n * sum(x * x for x in eig[k:]), (lam + sum(eig[k:])) ** 2)
        assert bound == pytest.approx(k / n + tail, rel=1e-12)


def test_json_for_a_flat_spectrum():
    found = json.loads(run("flat:p=60", "--n", 20, "--json").stdout)
    variance = found["variance"]
    assert (found["k_star"], variance["kind"]) == (0, "rate")
    assert variance["bound"] == pytest.approx(20 / 60)
    assert abs(variance["mean"] - 20 / 39) < 4 * variance["standard_error"]
    assert 0.002 < variance["standard_error"] / variance["mean"] <= 0.005
    assert found["effective_ranks"] == [{"k": 0, "r": 60, "R": 60, "rho": 3}]


def test_no_k_star_is_explained():
    found = explore("power-law:p=40,alpha=2", 30, precision=0.1)
    assert (found.k_star, found.variance.bound) == (None, None)
    assert found.variance.mean > 1
    assert "harmful" in repr(found) and "There is no k*" in repr(found)
    least = found.theory.least_lam
    assert found.theory.k_star(0.999 * least) is None
    assert found.theory.k_star(1.001 * least) is not None


def test_signals_add_their_bounds():
    found = explore(SPIKED, 20, theta="1=1", mu={3: 10}, precision=0.03)
    bias, margin = found.quantities["bias"], found.quantities["margin"]
    assert bias.bound == pytest.approx((1998 / 20) ** 2 / 1e4)
    N, diamond = 20 * 100 / 1998, np.sqrt(20 * 100) / 1998
    V = 2 / 20 / (1 + 1998 / 20e4) ** 2 + 20 / 1998
    assert margin.bound == pytest.approx(N / (np.sqrt(V) + np.sqrt(20) * diamond))
    assert 0.5 < bias.mean / bias.bound < 2 and 0.5 < margin.mean / margin.bound < 2
    noisy = explore(SPIKED, 20, mu={3: 10}, eta=0.1).theory.bounds(0)["margin"]
    sigma = np.log(6.5) ** -0.5
    assert noisy == pytest.approx(N / ((1 + N * sigma) * np.sqrt(V) + np.sqrt(20) * diamond))
    assert list(found.to_pandas().index) == ["variance", "bias", "margin", "error"]
    assert "<td" in found._repr_html_() and "Lemma 47" in found._repr_html_()


def test_hypotheses():
    def standing(id, *arguments, **options):
        return next(x for x in explore(*arguments, **options).results if x.id == id)

    assert standing("lemma-47", SPIKED, 20).status == "hold"
    assert standing("lemma-47", SPIKED, 3).failed == ["few spikes"]
    assert standing("lemma-47", Spectrum.flat(30, 0.1), 30).failed == ["heavy tail"]
    assert standing("lemma-56", SPIKED, 20).status == "open"
    main = standing("theorem-42", SPIKED, 20, mu=1)
    assert (main.failed, main.open, main.random) == ([], ["t in range"], ["event A", "event B"])
    assert standing("lemma-56", SPIKED, 20, mu=1).status == "hold"
    assert standing("lemma-47", "power-law:p=50000", 100).status == "hold"


@pytest.mark.parametrize("alpha", [0.3, 1, 2])
def test_grouping_a_long_spectrum_keeps_its_asymptotic_risk(alpha):
    def risks(problem):
        eig, counts, n = problem.spectrum.values, problem.spectrum.counts, problem.n
        level = brentq(lambda x: counts @ (eig / (eig + x)) - n, 1e-12, 1e9, xtol=1e-18)
        second = counts @ (eig / (eig + level)) ** 2
        missed = problem.signals["theta"] * level / (eig + level)
        return second / (n - second), counts @ (eig * missed**2) * n / (n - second)

    theta = 1 / np.arange(1, 100_001)
    theta[77_777] = 300
    found = explore(Spectrum.power_law(100_000, alpha), 30, theta=theta)
    assert len(found.simulated.spectrum.values) < 1000
    assert risks(found.simulated) == pytest.approx(risks(found.problem), rel=1e-3)


def test_bounds_survive_where_simulation_cannot_go():
    found = explore("spiked:p=1e15,k=10,spike=1e12", 10**6)
    assert (found.variance.bound, found.variance.mean) == (pytest.approx(1.0001e-5), None)
    assert "not simulated" in repr(found)
    figure = found.plot()
    assert len(figure.axes[0].lines) == 2
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_the_peak_of_double_descent_is_flagged(monkeypatch):
    monkeypatch.setattr(sampling, "BUDGET", 2e9)
    found = explore("flat:p=10", 10)
    assert "infinite mean" in found.to_dict()["summary"]
    assert "budget ended" in found.notes[0]


def test_the_path_follows_the_known_curve():
    path = explore("flat:p=1e6", 10).path
    assert path["lam"][0] < -5e5 and path["lam"][-1] > 1e7
    assert path["variance_mean"] == pytest.approx(1e7 / (1e6 + path["lam"]) ** 2, rel=0.01)
    assert path["variance_bound"] == pytest.approx(path["variance_mean"], rel=0.01)


def test_files_in_and_a_plot_out(tmp_path):
    (tmp_path / "eig.csv").write_text("eig;count\n0;4\n0,5;300\n100;1\n")
    (tmp_path / "theta.txt").write_text("9\n0\n1\n")
    options = ["--n", 10, "--lam", -1, "--theta", tmp_path / "theta.txt", "--precision", 0.1]
    found = json.loads(
        run(tmp_path / "eig.csv", *options, "--json", "--plot", tmp_path / "a.png").stdout
    )
    assert (found["p"], found["dropped"], found["k_star"]) == (301, 4, 1)
    assert found["bias"]["bound"] == pytest.approx(14.9**2 / 100)
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")
    assert run("flat:p=9", "--n", 2, "--plot", tmp_path / "a.txt").exit_code == 2


def test_features(tmp_path):
    np.save(tmp_path / "X.npy", np.random.default_rng(0).normal(size=(80, 500)))
    found = json.loads(run(tmp_path / "X.npy", "--features", "--n", 20, "--json").stdout)
    assert found["variance"]["mean"] == pytest.approx(20 / 479, rel=0.1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nothing.csv"], "no file and no family"),
        (["spiked:p=10"], r"spiked:p=_,k=_,spike=_\[,tail=_\]"),
        (["flat:p=ten"], "flat:p=_"),
        (["flat:p=2.5"], "whole number"),
        (["."], "cannot read"),
        (["flat:p=9", "--lam", "nan"], "lam is nan"),
        (["flat:p=9", "--mu", "x.txt"], "no file"),
        (["flat:p=9", "--mu", "10=1"], "index of mu"),
        (["flat:p=9", "--eta", "0.1"], "give mu"),
        (["flat:p=9", "--plot", "no/folder/a.png"], "cannot write"),
    ],
)
def test_bad_input(arguments, message):
    with pytest.raises(InputError, match=message):
        run(*arguments, "--n", 5)
