"""The largest inputs that are accepted. Anything past them is refused before work starts."""

FILE_BYTES = 5_000_000  # one statement file
EXPRESSION_NODES = 20_000  # one hypothesis or claim, with its definitions written out
EXPRESSION_DEPTH = 60
NESTED_RANGES = 3  # sums and quantifiers inside one another
EXPONENT = 1_000
NUMBER_DIGITS = 1_000  # a numerator or denominator in a statement
EFFORT = 1_000
