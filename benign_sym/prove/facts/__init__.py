"""Further facts, each conjectured from the samples and proved only if it comes to be used."""
