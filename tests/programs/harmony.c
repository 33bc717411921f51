// A right program for harmony. Its largest input is 29×29, so it is cheap to test.
#include <stdio.h>
#include <string.h>

enum { MAX_SIDE = 29, PICTURES = 4 };
int n;
int picture[MAX_SIDE][MAX_SIDE];
// The number of each cell's group, from 1, and the size of each group.
int group[MAX_SIDE][MAX_SIDE];
int group_size[MAX_SIDE * MAX_SIDE + 1];

// Gives `number` to all cells with this value that connect to the cell, and counts them.
int fill(int row, int col, int value, int number) {
    if (row < 0 || row >= n || col < 0 || col >= n) return 0;
    if (group[row][col] || picture[row][col] != value) return 0;
    group[row][col] = number;
    return 1 + fill(row - 1, col, value, number) + fill(row + 1, col, value, number) +
           fill(row, col - 1, value, number) + fill(row, col + 1, value, number);
}

// Returns the points for the side between two neighbouring cells.
long long points(int row, int col, int other_row, int other_col) {
    const int a = group[row][col], b = group[other_row][other_col];
    if (a == b) return 0;
    return (group_size[a] + group_size[b]) * picture[row][col] * picture[other_row][other_col];
}

// Returns the score of the picture as it stands.
long long score(void) {
    memset(group, 0, sizeof group);
    int groups = 0;
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++) {
            if (group[row][col]) continue;
            groups++;
            group_size[groups] = fill(row, col, picture[row][col], groups);
        }
    }
    long long total = 0;
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++) {
            if (row + 1 < n) total += points(row, col, row + 1, col);
            if (col + 1 < n) total += points(row, col, row, col + 1);
        }
    }
    return total;
}

// Turns the middle cross counter-clockwise, and each of the four squares clockwise.
void rotate(void) {
    int old[MAX_SIDE][MAX_SIDE];
    memcpy(old, picture, sizeof picture);
    const int half = n / 2;
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++) {
            if (row == half || col == half) {
                picture[row][col] = old[col][n - 1 - row];
            } else {
                const int top = row > half ? half + 1 : 0, left = col > half ? half + 1 : 0;
                picture[row][col] = old[top + half - 1 - (col - left)][left + (row - top)];
            }
        }
    }
}

int main(void) {
    if (scanf("%d", &n) != 1) return 1;
    for (int cell = 0; cell < n * n; cell++) {
        if (scanf("%d", &picture[cell / n][cell % n]) != 1) return 1;
    }
    long long total = 0;
    for (int round = 0; round < PICTURES; round++) {
        total += score();
        rotate();
    }
    printf("%lld\n", total);
    return 0;
}
