"""The figures of the delay line."""
