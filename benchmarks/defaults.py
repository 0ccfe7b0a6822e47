"""How often the defaults reconstruct systems that played no part in choosing them: ./run python benchmarks/defaults.py

Each draw has its own reservoir, trajectory, sampling rate, time unit, and a unit and an offset for each variable.
`ml.train` gets the signal and its time step, and no other setting.
"""

import argparse

import numpy as np

import mirrorlake as ml

TRAINING_ROWS, PREDICTED_ROWS = 20_000, 15_000


def evaluate_langford(x, y, z):
    dz = 0.6 + 0.95 * z - z**3 / 3 - (x * x + y * y) * (1 + 0.25 * z) + 0.1 * z * x**3
    return (z - 0.7) * x - 3.5 * y, 3.5 * x + (z - 0.7) * y, dz


def evaluate_lorenz84(x, y, z):
    return -y * y - z * z - x / 4 + 2, x * y - 4 * x * z - y + 1, 4 * x * y + x * z - z


# Each field, a start in its basin, and a step of about a hundredth of an oscillation.
SYSTEMS = {
    "Arneodo": (lambda x, y, z: (y, z, 5.5 * x - 3.5 * y - z - x**3), (0.2, 0.2, 0.2), 0.035),
    "Burke–Shaw": (lambda x, y, z: (-10 * (x + y), -y - 10 * x * z, 10 * x * y + 4.272), (0.6, 0, 0), 0.012),
    "Dadras": (
        lambda x, y, z: (y - 3 * x + 2.7 * y * z, 1.7 * y - x * z + z, 2 * x * y - 9 * z),
        (1, 1, 0),
        0.02,
    ),
    "Genesio–Tesi": (lambda x, y, z: (y, z, -x - 1.1 * y - 0.44 * z + x * x), (0.1, 0.1, 0.1), 0.06),
    "Langford": (evaluate_langford, (0.1, 0, 0), 0.02),
    "Lorenz-84": (evaluate_lorenz84, (1, 1, 1), 0.02),
    "Lü": (lambda x, y, z: (36 * (y - x), 20 * y - x * z, x * y - 3 * z), (1, 2, 20), 0.006),
    "Rikitake": (lambda x, y, z: (y * z - 2 * x, (z - 5) * x - 2 * y, 1 - x * y), (1, 0, 5), 0.035),
    "Rucklidge": (lambda x, y, z: (-2 * x + 6.7 * y - y * z, x, y * y - z), (1, 0, 4.5), 0.05),
    "Shimizu–Morioka": (lambda x, y, z: (y, x - 0.75 * y - x * z, x * x - 0.45 * z), (0.1, 0.1, 0.1), 0.1),
    "Sprott F": (lambda x, y, z: (y + z, y / 2 - x, x * x - z), (0.1, 0.1, 0.1), 0.06),
    "Sprott N": (lambda x, y, z: (-2 * y, x + z * z, 1 + y - 2 * z), (0.1, 0.1, 0.1), 0.05),
    "Brusselator": (lambda x, y: (1 + x * x * y - 4 * x, 3 * x - x * x * y), (1, 1), 0.05),
    "FitzHugh–Nagumo": (lambda v, w: (v - v**3 / 3 - w + 0.5, 0.08 * (v + 0.7 - 0.8 * w)), (1, 0), 0.2),
}


def draw_signal(name, seed):
    """Return a trajectory in random units, and its time step."""
    field, start, step = SYSTEMS[name]
    rng = np.random.default_rng([seed, list(SYSTEMS).index(name)])
    dt, start = step * 2 ** rng.uniform(-1, 1), start + rng.uniform(-0.01, 0.01, len(start))
    duration = (TRAINING_ROWS + PREDICTED_ROWS - 1) * dt
    u = ml.trajectory(lambda _, u: field(*u.tolist()), duration, dt, start, transient=3000 * step, step=step)
    offset = u.std(axis=0) * rng.choice([-1, 1], len(start)) * 10 ** rng.uniform(-1, 3, len(start))
    return (u + offset) * 10 ** rng.uniform(-4, 4, len(start)), dt * 10 ** rng.uniform(-3, 3)


def score_draw(name, seed):
    u, dt = draw_signal(name, seed)
    model = ml.train(ml.Reservoir.random(inputs=u.shape[1], seed=seed), u[:TRAINING_ROWS], dt)
    return ml.score(model.predict(PREDICTED_ROWS * dt), u[TRAINING_ROWS:], dt)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--draws", type=int, default=4, help="for each system")
    parser.add_argument("--seed", type=int, default=100, help="of the first draw")
    arguments, total = parser.parse_args(), 0
    for name in SYSTEMS:
        scores = [score_draw(name, arguments.seed + i) for i in range(arguments.draws)]
        total += (count := sum(score.reconstructed for score in scores))
        print(f"{name:16} {count} of {arguments.draws}", *(x.reason for x in scores if x.reason), flush=True)
    print(f"{'all':16} {total} of {len(SYSTEMS) * arguments.draws}")
