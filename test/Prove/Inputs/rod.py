"""Prints what diffusion.c must, for a rod of CELLS cells after STEPS steps."""

import sys

cells, steps = map(int, sys.argv[1:])
rod = [0.0] + [float(x % 5) for x in range(1, cells + 1)] + [0.0]
for _ in range(steps):
    rod[1:-1] = [b + 0.25 * (a - 2 * b + c) for a, b, c in zip(rod, rod[1:], rod[2:])]
for x in range(1, cells + 1):
    print(f"cell {x} has {rod[x]:.6f}")
