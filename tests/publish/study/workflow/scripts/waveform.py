import math


def compute_sample(phase):
    return math.sin(phase) + 0.1 * math.sin(phase**2)
