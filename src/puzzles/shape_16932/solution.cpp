// 16932: label the shapes once, then add up the distinct shapes around each 0.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    std::ios::sync_with_stdio(false);
    int rows, cols;
    std::cin >> rows >> cols;
    // A border of -1 saves the bounds checks. Shapes are labelled from 2.
    const int stride = cols + 2, steps[] = {-stride, -1, 1, stride};
    std::vector<int> grid((rows + 2) * stride, -1), size{0, 0}, shape;
    for (int row = 1; row <= rows; row++)
        for (int col = 1; col <= cols; col++) std::cin >> grid[row * stride + col];

    for (int start = 0; start < int(grid.size()); start++) {
        if (grid[start] != 1) continue;
        shape.assign(1, start);
        grid[start] = size.size();
        for (size_t next = 0; next < shape.size(); next++) {
            for (int step : steps) {
                const int to = shape[next] + step;
                if (grid[to] != 1) continue;
                grid[to] = size.size();
                shape.push_back(to);
            }
        }
        size.push_back(shape.size());
    }

    int best = *std::max_element(size.begin(), size.end());
    for (int flip = 0; flip < int(grid.size()); flip++) {
        if (grid[flip] != 0) continue;
        int total = 1, labels[4];
        for (int side = 0; side < 4; side++) {
            labels[side] = grid[flip + steps[side]];
            if (labels[side] > 0 && !std::count(labels, labels + side, labels[side])) total += size[labels[side]];
        }
        best = std::max(best, total);
    }
    std::cout << best << '\n';
}
