// 21609, as a learner might write it.
#include <bits/stdc++.h>
using namespace std;

const int EMPTY = -2;
int n, board[20][20];
using Cells = vector<pair<int, int>>;

Cells best_group() {
    bool seen[20][20] = {};
    tuple<size_t, int, Cells> best;
    for (int row = 0; row < n; row++)
        for (int col = 0; col < n; col++) {
            if (board[row][col] <= 0 || seen[row][col]) continue;
            Cells cells{{row, col}};
            seen[row][col] = true;
            int rainbows = 0;
            for (size_t next = 0; next < cells.size(); next++) {
                auto [y, x] = cells[next];
                for (auto [r, c] : Cells{{y - 1, x}, {y + 1, x}, {y, x - 1}, {y, x + 1}}) {
                    if (r < 0 || r >= n || c < 0 || c >= n || seen[r][c]) continue;
                    if (board[r][c] != 0 && board[r][c] != board[row][col]) continue;
                    seen[r][c] = true;
                    rainbows += board[r][c] == 0;
                    cells.push_back({r, c});
                }
            }
            for (auto [r, c] : cells) seen[r][c] = board[r][c] > 0;
            if (cells.size() > 1) best = max(best, {cells.size(), rainbows, cells});
        }
    return get<Cells>(best);
}

void fall(void) {
    for (int col = 0; col < n; col++)
        for (int row = n - 1, floor = n; row >= 0; row--)
            if (board[row][col] == -1) floor = row;
            else if (board[row][col] != EMPTY) swap(board[row][col], board[--floor][col]);
}

int main() {
    int colors;
    cin >> n >> colors;
    for (int cell = 0; cell < n * n; cell++) cin >> board[cell / n][cell % n];
    int score = 0;
    for (Cells group; !(group = best_group()).empty();) {
        score += group.size() * group.size();
        for (auto [r, c] : group) board[r][c] = EMPTY;
        fall();
        int old[20][20];
        memcpy(old, board, sizeof board);
        for (int cell = 0; cell < n * n; cell++) board[cell / n][cell % n] = old[cell % n][n - 1 - cell / n];
        fall();
    }
    cout << score << '\n';
}
