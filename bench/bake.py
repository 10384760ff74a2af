"""Makes a mask of each PNG in a folder, as a pygame game would.

Prints the number of set pixels, and the nanoseconds taken once pygame was loaded.
"""

import sys
import time
from pathlib import Path

import pygame


def main(folder: Path) -> None:
    start = time.perf_counter_ns()
    masks = [
        pygame.mask.from_surface(pygame.image.load(path), 0)
        for path in folder.glob("*.png")
    ]
    elapsed = time.perf_counter_ns() - start
    print(sum(mask.count() for mask in masks), elapsed)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
