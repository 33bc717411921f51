// 21609: remove the best group, let blocks fall, turn the board, let them fall again.
#include <array>
#include <iostream>
#include <utility>
#include <vector>

using Board = std::vector<std::vector<int>>;
using Cells = std::vector<std::pair<int, int>>;
const int BLACK = -1, RAINBOW = 0, EMPTY = -2;

Cells best_group(const Board& board) {
    const int n = board.size();
    // The search that last reached each cell, so that later searches can reuse a rainbow.
    Board reached(n, std::vector<int>(n, -1));
    std::array<int, 4> best{};
    Cells chosen;
    for (int start = 0; start < n * n; start++) {
        const int row = start / n, col = start % n, color = board[row][col];
        if (color <= RAINBOW || reached[row][col] >= 0) continue;
        Cells cells{{row, col}};
        reached[row][col] = start;
        int rainbows = 0;
        for (size_t next = 0; next < cells.size(); next++) {
            const int r = cells[next].first, c = cells[next].second;
            for (auto to : Cells{{r - 1, c}, {r + 1, c}, {r, c - 1}, {r, c + 1}}) {
                if (to.first < 0 || to.first >= n || to.second < 0 || to.second >= n) continue;
                const int block = board[to.first][to.second];
                if (reached[to.first][to.second] == start || (block != color && block != RAINBOW)) continue;
                reached[to.first][to.second] = start;
                rainbows += block == RAINBOW;
                cells.push_back(to);
            }
        }
        const std::array<int, 4> rank{int(cells.size()), rainbows, row, col};
        if (cells.size() >= 2 && rank > best) {
            best = rank;
            chosen = cells;
        }
    }
    return chosen;
}

void fall(Board& board) {
    const int n = board.size();
    for (int col = 0; col < n; col++) {
        for (int row = n - 1, floor = n; row >= 0; row--) {
            if (board[row][col] == BLACK) floor = row;
            else if (board[row][col] != EMPTY) std::swap(board[row][col], board[--floor][col]);
        }
    }
}

int main() {
    int n, colors;
    std::cin >> n >> colors;
    Board board(n, std::vector<int>(n));
    for (auto& row : board)
        for (int& cell : row) std::cin >> cell;

    long long score = 0;
    for (Cells group; !(group = best_group(board)).empty();) {
        score += group.size() * group.size();
        for (auto cell : group) board[cell.first][cell.second] = EMPTY;
        fall(board);
        const Board before = board;
        for (int row = 0; row < n; row++)
            for (int col = 0; col < n; col++) board[row][col] = before[col][n - 1 - row];
        fall(board);
    }
    std::cout << score << '\n';
}
