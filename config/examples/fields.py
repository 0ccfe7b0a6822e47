"""A vector field of one's own: f(t, u) returns du/dt."""


def van_der_pol(t, u):
    x, y = u
    return y, 2 * (1 - x**2) * y - x
