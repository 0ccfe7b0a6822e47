"""DiMarco's single nonlinear node with a delay line."""
