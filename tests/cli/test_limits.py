"""Under a cap on memory and CPU time, a huge statement is refused and a hard one ends."""

import json
import subprocess
import sys

import pytest

resource = pytest.importorskip("resource")

RANDOM = "from benign_sym.random_data import *\n"
REFUSED = {
    "200 variables": 'claims=Add(*(real(f"v{j}") for j in range(201))) >= 0',
    "exponent": "claims=(n + 1) ** 100_000 >= 0",
    "digits": "claims=n >= Integer(10) ** 5000",
    "deep": 'claims=reduce(lambda e, _: define("d", e * e + e), range(40), n) > 0',
}
HARD = {
    "a chain of variables": """
v = [real(f"v{j}") for j in range(120)]
s = Statement("s", [a <= b for a, b in zip(v, v[1:])], v[0] <= v[-1])""",
    "many sequences": """
v = [sequence(f"v{j}")[i] for j in range(70)]
s = Statement("s", claims=Sum(Add(*v) ** 2 - 70 * Add(*(x**2 for x in v)), (i, 1, p)) <= 0)""",
    "nested probabilities": """
z = [random_matrix(name, n) for name in "abcd"]
event = norm(z[0] + z[1] + z[2] + z[3]) > 1
for source in z:
    event = P(event, over=source) > S.Half
s = Statement("s", [n > 20], Or(event, norm(Z) >= 0))""",
    "a large matrix": 's = Statement("s", claims=det(matrix("M", 300, 300, "psd")) >= 0)',
}


def capped(path):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (3 * 2**30,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (120, 120))

    command = [sys.executable, "-m", "benign_sym", "check", path, "--json", "--effort=0.3"]
    return subprocess.run(command, capture_output=True, encoding="utf-8", preexec_fn=cap)


def test_statements_past_the_limits_are_refused(write):
    for number, arguments in enumerate(REFUSED.values()):
        path = write(
            f"huge/{number}.py", f'from functools import reduce\ns = Statement("s", {arguments})'
        )
    run = capped(path.parent)
    errors = json.loads(run.stdout)["errors"]
    assert run.returncode == 2 and "Traceback" not in run.stderr
    assert all(cause in error for cause, error in zip(REFUSED, errors, strict=True))


@pytest.mark.parametrize("name", HARD)
def test_a_hard_true_statement_ends(name, write):
    (result,) = json.loads(capped(write("hard.py", RANDOM + HARD[name])).stdout)["statements"]
    assert result["verdict"] in ("proved", "tested", "undecided")
    assert "stopped on" not in str(result)
