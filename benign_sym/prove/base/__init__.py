"""What the whole search shares: polynomials, sample points, small proofs and facts."""
