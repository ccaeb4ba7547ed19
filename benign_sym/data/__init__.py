"""Spectra, the distributions of random data, and ridge regression simulated on them."""
