import pytest
from flint import arb, ctx, fmpq

from benign_sym.asymptotics.crossing import first_position
from benign_sym.asymptotics.quadrature import long_sum
from benign_sym.evaluate import Unknown

TERMS = {
    "power": lambda x: x**-1.5,
    "growing": lambda x: x**3,
    "logarithmic": lambda x: 1 / (x * (x + 1).log() ** 2),
    "geometric": lambda x: (-x / 7).exp(),
    "peaked": lambda x: x**2 / (x**2 + 90_000) ** 2,
    "kinked": lambda x: (x**-2).min(arb(1) / 10**5),
    "signed": lambda x: (x - 500) / x**2,
}


@pytest.fixture(autouse=True)
def precision():
    with ctx.workprec(256):
        yield


@pytest.mark.parametrize("name", TERMS)
@pytest.mark.parametrize("first, count", [(1, 50), (1, 5000), (300, 3000)])
def test_a_long_sum_matches_the_sum_written_out(name, first, count):
    term = TERMS[name]
    exact = sum(term(arb(first + step)) for step in range(count))
    estimate = long_sum(term, arb(first), arb(count))
    assert abs(estimate.mid() - exact) <= abs(exact) / 2000
    assert abs(estimate.mid() - exact) <= 3 * estimate.rad() + abs(exact) / 10**12


@pytest.mark.parametrize("power", [2, 1.5, 1 + 2**-20])
def test_an_infinite_sum_matches_zeta(power):
    estimate = long_sum(lambda x: x ** arb(-power), arb(1), arb("inf"))
    assert abs(estimate / arb(power).zeta() - 1) < 1e-4


def test_a_range_may_be_too_long_to_write_down():
    size = arb(2) ** 2**64
    assert abs(long_sum(lambda x: 1 / x, arb(1), size) / size.log() - 1) < 1e-9
    assert (
        abs(long_sum(lambda x: 1 / (1 + x * x / size), arb(1), arb("inf")) ** 2 / size - 2.4674)
        < 1e-3
    )


def above(threshold):
    return lambda position: (bool(position > threshold), (arb(position) / threshold).log())


@pytest.mark.parametrize("threshold", [0, 1, 2, 17, 12345])
def test_a_small_first_position_is_exact(threshold):
    assert first_position(above(fmpq(2 * threshold + 1, 2)), fmpq(10**30)) == threshold + 1


def test_an_enormous_first_position_is_enclosed():
    threshold = arb(3) ** 10**15
    found = first_position(above(threshold), arb("inf"))
    assert found.overlaps(threshold) and found.rad() < threshold / 10**5


def test_no_position_passes():
    with pytest.raises(Unknown):
        first_position(above(fmpq(10**9)), fmpq(10**6))
