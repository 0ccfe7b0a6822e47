"""Training of the output weights."""
