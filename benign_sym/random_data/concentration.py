"""The random vectors of the appendices' concentration lemmas."""

from benign_sym.language.symbols import define, n, p, real
from benign_sym.random_data import Data, random_matrix, sigma_x

# The named laws have variance 1. A free scale v puts the powers of sigma to the test as well.
v = real("v")
sigma = define("sigma", v * sigma_x)
positive_scale = {"the scale is positive": v > 0}

epsilon = (v * random_matrix("z", n)).named("epsilon")
xi = (v * random_matrix("z", p)).named("xi")

# At variance 1, each has a sub-exponential norm below 3/2, and so below sigma_x.
SUB_EXPONENTIAL = Data(
    "independent sub-exponential entries: Laplace, Gaussian, Rademacher and sparse",
    ("laplace", "gaussian", "rademacher", "sparse"),
)

CONDITIONING = "M is any fixed matrix; a random one that is independent follows by conditioning."
FIXED_SIGMA = "sigma_x is held at 2, so the run does not test that c is free of it."
