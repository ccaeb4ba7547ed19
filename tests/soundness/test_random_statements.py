from collections import Counter

import pytest
from random_statements import outcome


@pytest.mark.parametrize("first", range(0, 150, 50))
def test_nothing_is_both_proved_and_refuted(first):
    outcomes = {seed: outcome(seed) for seed in range(first, first + 50)}
    assert [seed for seed, result in outcomes.items() if result == "UNSOUND"] == []
    tally = Counter(outcomes.values())
    assert tally["proved"] >= 5 and tally["refuted"] >= 5
