"""Training, scores and tests of the delay line."""
