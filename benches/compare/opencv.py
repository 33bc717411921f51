"""Prints the median milliseconds in which OpenCV, on one thread, labels the shapes of a grid.

The grid is an input of 16932 on standard input. The `latency` section of the `compare` benchmark runs this script.
"""

import statistics
import sys
import timeit

import cv2
import numpy


def main() -> None:
    cv2.setNumThreads(1)
    grid = numpy.loadtxt(sys.stdin, dtype=numpy.uint8, skiprows=1)
    times = timeit.repeat(lambda: cv2.connectedComponentsWithStats(grid, connectivity=4), number=1, repeat=41)
    print(statistics.median(times) * 1000)


if __name__ == "__main__":
    main()
