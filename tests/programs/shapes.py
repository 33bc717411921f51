"""16932 with a breadth-first search, as a learner might write it."""

import sys
from collections import deque


def main() -> None:
    rows, cols = map(int, sys.stdin.readline().split())
    grid = [list(map(int, sys.stdin.readline().split())) for _ in range(rows)]
    steps = ((1, 0), (-1, 0), (0, 1), (0, -1))
    # Shapes are numbered from 2, as 0 and 1 are the cells' own values.
    sizes = [0, 0]
    for row in range(rows):
        for col in range(cols):
            if grid[row][col] != 1:
                continue
            label = grid[row][col] = len(sizes)
            sizes.append(0)
            queue = deque([(row, col)])
            while queue:
                r, c = queue.popleft()
                sizes[label] += 1
                for down, right in steps:
                    if 0 <= r + down < rows and 0 <= c + right < cols and grid[r + down][c + right] == 1:
                        grid[r + down][c + right] = label
                        queue.append((r + down, c + right))

    best = 0
    for row in range(rows):
        for col in range(cols):
            if grid[row][col] == 0:
                near = {grid[row + d][col + r] for d, r in steps if 0 <= row + d < rows and 0 <= col + r < cols}
                best = max(best, 1 + sum(sizes[label] for label in near))
    print(best)


main()
