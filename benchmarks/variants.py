"""How many variants of the catalogue's random claims are caught: `python -m benchmarks.variants`.

The constant inside a claim's event is multiplied by a factor. A factor that can vanish makes most
claims false, though not a bound with room to spare. One above 1 should leave each true.
"""

from collections import Counter
from collections.abc import Iterator

from sympy import Basic, Expr, log, sqrt

from benign_sym import Statement, check
from benign_sym.checking.engines import engine_of
from benign_sym.language.load import statements_in
from benign_sym.language.terms import Constant, sequences_of
from benign_sym.notation import eig, n, p
from benign_sym.sample.roles import SOUGHT, rewritten

FACTORS = {
    "1/(1 + eig[1])": 1 / (1 + eig[1]),
    "1/√n": 1 / sqrt(n),
    "1 + eig[1] + ln p": 1 + eig[1] + log(p),
}


def variants(statement: Statement, factor: Expr) -> Iterator[Statement]:
    def scaled(c: Constant, sign: int, role: str) -> Basic:
        return c * factor**sign if role == SOUGHT else c

    if not set(sequences_of(factor)) <= set(sequences_of(*statement.relations)):
        return
    for name in statement.claims:
        part = statement.parts(name)[0]
        claim = rewritten(part, scaled).conclusion
        if engine_of(statement, name) == "sampler" and claim != part.conclusion:
            yield Statement(f"{statement.id}, {name}", part.hypotheses, claim, data=statement.data)


if __name__ == "__main__":
    catalogue = statements_in("all")
    print("| factor | doubted | undecided | tested |\n| --- | --- | --- | --- |")
    for words, factor in FACTORS.items():
        report = check([x for each in catalogue for x in variants(each, factor)], jobs=None)
        counts = Counter("doubted" if each.verdict.fails else each.verdict for each in report)
        print(f"| {words} | {counts['doubted']} | {counts['undecided']} | {counts['tested']} |")
