"""How well "Fill in the rest" guesses, on maps drawn in several styles, and how long it takes.

    .venv/bin/python -m benchmarks.guessing

The examples are taken blindly, so some lie under a road or a name. With one example, a terrain's other shades
have none. It exits with 1 if three examples of each get under 9 hexes in 10 right on a coloured map, or if
the largest map takes over 5 seconds of the processor.
"""

import sys
import time
from dataclasses import replace

from tests.rules.maps.drawn_maps import STYLES, DrawnMap, draw_map, examples, guess, mistakes

SEEDS, TRIES = (11, 12, 13), 4
LEAST_RIGHT, MAX_SECONDS = 0.9, 5


def shares(maps: list[DrawnMap], each: int) -> tuple[float, float, float]:
    """Return the shares of the hexes that are right, that are marked, and that are wrong but not marked."""
    total = wrong = marked = unmarked = 0
    for drawn in maps:
        for seed in range(TRIES):
            guesses = guess(drawn, examples(drawn, seed, each))
            missed = mistakes(drawn, guesses)
            total += len(guesses.terrain)
            wrong += len(missed)
            marked += len(guesses.unsure)
            unmarked += len(missed - guesses.unsure)
    return 1 - wrong / total, marked / total, unmarked / total


def main() -> int:
    print(f"{'Right, from examples:':<22}{1:>7}{2:>7}{3:>7}{'marked':>9}{'wrong, unmarked':>17}")
    missed = False
    for name, style in STYLES.items():
        maps = [draw_map(style, seed) for seed in SEEDS]
        (one, *_), (two, *_), (three, marked, unmarked) = (shares(maps, each) for each in (1, 2, 3))
        print(f"{name:<22}{one:>7.1%}{two:>7.1%}{three:>7.1%}{marked:>9.1%}{unmarked:>17.1%}")
        missed |= style.is_coloured and three < LEAST_RIGHT
    largest = draw_map(replace(STYLES["flat colours"], zoom=0.5, has_numbers=False), 1, 200, 200)
    for each in (3, 500):
        painted, began = examples(largest, 1, each), time.process_time()
        guess(largest, painted)
        seconds = time.process_time() - began
        print(f"40,000 hexes, {len(painted):,} of them painted: {seconds:.1f} s")
        missed |= seconds > MAX_SECONDS
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
