"""From evidence to verdicts. Only this package decides what a claim is called."""
