"""Small proofs that the search keeps needing, made of the kernel's rules."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from benign_sym.prove.trusted.algebra import gap
from benign_sym.prove.trusted.kernel import Theorem, infer
from benign_sym.prove.trusted.terms import FALSE, ZERO, Rejected, Term, bind, equal, make, negation

Proof = Callable[[], Theorem]
Prover = Callable[[Term], Theorem]
Rewrite = tuple[Term, Proof]  # a term that is nearer to canonical, and the proof that it is equal


SPARE_INDEX = make("int", label="#0")  # no scope uses it


class Stuck(Exception):
    """An attempt failed."""


class Lazy:
    """A proof that is made only when it is used, and at most once."""

    def __init__(self, proof: Proof) -> None:
        self._proof = proof
        self._theorem: Theorem | None = None
        self.failed = False

    def __call__(self) -> Theorem:
        if self._theorem is None:
            if self.failed:
                raise Stuck
            self.failed = True  # while it runs too, so that nothing is used in its own proof
            self._theorem = self._proof()
            self.failed = False
        return self._theorem


def ready(theorem: Theorem) -> Proof:
    return lambda: theorem


def tried(attempt: Callable[..., Theorem], *args: Any) -> Theorem | None:
    try:
        return attempt(*args)
    except (Stuck, Rejected):  # a step that the kernel refuses is one more dead end
        return None


def axiom(name: str, *terms: Term) -> Theorem:
    return infer(name, terms)


def assume(formula: Term) -> Theorem:
    return infer("assume", [formula])


def part(theorem: Theorem, place: int) -> Theorem:
    return infer("part", [theorem.formula.args[place]], [theorem])


def leaves(theorem: Theorem) -> Iterator[Theorem]:
    """The parts of an `and`."""
    if theorem.formula.op != "and":
        yield theorem
        return
    for place in range(len(theorem.formula.args)):
        yield from leaves(part(theorem, place))


def resolve(theorem: Theorem, *others: Theorem) -> Theorem:
    return infer("resolve", [], [theorem, *others]) if others else theorem


def conditions(implication: Theorem) -> list[Term]:
    """What an axiom of the form "if ..., then ..." asks for."""
    options = implication.formula.args[:-1]  # an `or` among them denies an equation
    return [equal(*o.args[0].args) if o.op == "or" else negation(o) for o in options]


def discharge(implication: Theorem, prove: Prover) -> Theorem:
    return infer("resolve", [], [implication, *map(prove, conditions(implication))])


def replace(goal: Term, theorem: Theorem, *equations: Theorem) -> Theorem:
    return theorem if goal is theorem.formula else infer("replace", [goal], [theorem, *equations])


def congruent(left: Term, right: Term, *equations: Theorem) -> Theorem:
    if len(equations) == 1 and equations[0].formula is equal(left, right):
        return equations[0]
    return replace(equal(left, right), axiom("same", left), *equations)


def chained(first: Theorem, second: Theorem) -> Theorem:
    """a = c, from a = b and b = c."""
    (left, middle), right = first.formula.args, second.formula.args[1]
    return second if left is middle else replace(equal(left, right), first, second)


def linear(goal: Term, *premises: Theorem) -> Theorem:
    """A comparison that is the plain sum of others."""
    return infer("algebra", [goal, make("add", *(gap(p.formula) for p in premises))], premises)


def cases(goal: Term, options: Theorem, branches: Sequence[Theorem]) -> Theorem:
    return infer("cases", [goal], [options, *branches])


def by_contradiction(goal: Term, absurd: Theorem) -> Theorem:
    """The goal, from a proof that assumes its negation and ends in false or in 0 > 0."""
    if absurd.formula is not FALSE:
        absurd = resolve(absurd, linear(ZERO >= ZERO))
    return cases(goal, axiom("either", goal), [assume(goal), absurd])


def squeezed(goal: Term, above: Theorem, below: Theorem) -> Theorem:
    """a = b, from a >= b and b >= a."""
    return by_contradiction(goal, resolve(assume(negation(goal)), above, below))


def of_either(goal: Term, choice: Term, first: Theorem, second: Theorem) -> Theorem:
    """What holds of both arguments of a min or a max holds of it."""
    one, other = (part(axiom("definition", choice), place) for place in (2, 3))
    (condition,) = conditions(one)
    opposite = discharge(other, lambda formula: linear(formula, assume(negation(condition))))
    branches = [replace(goal, first, discharge(one, assume)), replace(goal, second, opposite)]
    return cases(goal, axiom("either", condition), branches)


def for_all(theorem: Theorem, index: Term, after: Term, last: Term) -> Theorem:
    goal = bind("all", index, theorem.formula, after, last)
    return infer("generalise", [goal, index], [theorem])


def instance(every: Theorem, index: Term, prove: Prover) -> Theorem:
    implication = axiom("instance", every.formula, index)
    return resolve(implication, every, *map(prove, conditions(implication)[1:]))


def summed(every: Theorem, prove: Prover) -> Theorem:
    """The comparison of sums that follows from one of their terms."""
    implication = axiom("termwise", every.formula)
    return resolve(implication, every, prove(conditions(implication)[1]))


def found(first: Term, example: Theorem, index: Term, prove: Prover) -> Theorem:
    """That a `first` is at most an index of its range at which its condition holds."""
    goal, earlier = first <= index, part(axiom("definition", first), 1)
    beyond = assume(negation(goal))
    gapped = linear(index <= first - 1, resolve(axiom("discrete", first, index), beyond))
    implication = axiom("instance", earlier.formula, index)
    fails = resolve(implication, earlier, prove(conditions(implication)[1]), gapped)
    return by_contradiction(goal, resolve(fails, example))


def witness(some: Theorem) -> tuple[Theorem, Theorem]:
    """From `some`, that the `first` of the same body is in range, and that it meets the body."""
    first = make("first", *some.formula.args)
    goal, definition = first <= first.args[2], axiom("definition", first)
    index = SPARE_INDEX
    beyond = resolve(axiom("discrete", first, first.args[2]), assume(negation(goal)))

    def bound(formula: Term) -> Theorem:
        if formula is (index > first.args[1]):
            return assume(formula)
        return linear(formula, beyond, assume(index <= first.args[2]))

    none = for_all(instance(part(definition, 1), index, bound), index, *first.args[1:])
    inside = by_contradiction(goal, resolve(some, none))
    return inside, resolve(part(definition, 2), inside)


def cut(theorem: Theorem, lemma: Theorem) -> Theorem:
    """The theorem, no longer assuming what the lemma shows."""
    refuted = resolve(assume(negation(lemma.formula)), lemma)
    return cases(theorem.formula, axiom("either", lemma.formula), [theorem, refuted])
