"""The largest inputs that are accepted. Anything past them is refused before work starts."""

FILE_BYTES = 5_000_000  # one statement file
EXPRESSION_NODES = 20_000  # one hypothesis or claim, with its definitions written out
EXPRESSION_DEPTH = 60
NESTED_RANGES = 3  # sums and quantifiers inside one another
EXPONENT = 1_000
NUMBER_DIGITS = 1_000  # a numerator or denominator in a statement
EFFORT = 1_000
RIDGE_DIGITS = 10_000
RIDGE_ENTRIES = 20_000_000  # of X
RIDGE_SIDE = 4_000  # the smaller side of X
RIDGE_OUTPUT_DIGITS = 200_000_000  # digits times the number of coefficients
RIDGE_BALL_ENTRIES = 4_000_000  # of an X that float64 cannot hold or cannot factor
RIDGE_BALL_SIDE = 1_000
RIDGE_EXACT_SIDE = 300  # a rational solution has about 100 times this many digits an entry
DIMENSION = 10**18  # p of a Spectrum
SPECTRUM_BLOCKS = 10_000_000  # its distinct eigenvalues
DESIGN_ENTRIES = 125_000_000  # of one simulated data matrix, after large blocks are reduced
SAMPLE_SIZE = 10**12  # n
SIMULATED_SIDE = 5_000  # the smaller of n and p in a simulation
SIMULATED_NUMBERS = 10_000_000  # draws times values of lam
TABLE_BYTES = 100_000_000  # a text file of eigenvalues
TABLE_CELLS = 5_000_000  # its line ends and separators
FEATURES_SIDE = 5_000  # the smaller side of the X of Spectrum.from_features
SAVED_DIGITS = 4_000  # one number of a saved point
WRITTEN_OUT = 100_000  # terms of one sum in mpmath
CERTIFICATE_WORK = 5_000_000  # steps of the kernel on one certificate, a few seconds
