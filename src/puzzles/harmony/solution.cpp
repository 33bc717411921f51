// harmony: each side between two groups scores (size a + size b) * value a * value b.
#include <iostream>
#include <vector>

int n;

long long score(const std::vector<int>& picture) {
    std::vector<long long> size(n * n, 0);
    for (int start = 0; start < n * n; start++) {
        if (size[start]) continue;
        std::vector<int> group{start};
        size[start] = 1;
        for (size_t next = 0; next < group.size(); next++) {
            const int at = group[next], col = at % n;
            for (int to : {at - n, at + n, col > 0 ? at - 1 : -1, col < n - 1 ? at + 1 : -1}) {
                if (to < 0 || to >= n * n || size[to] || picture[to] != picture[at]) continue;
                size[to] = 1;
                group.push_back(to);
            }
        }
        for (int cell : group) size[cell] = group.size();
    }
    long long total = 0;
    for (int at = 0; at < n * n; at++)
        for (int to : {at + n, at % n < n - 1 ? at + 1 : at})
            if (to < n * n && picture[to] != picture[at]) total += (size[at] + size[to]) * picture[at] * picture[to];
    return total;
}

std::vector<int> rotated(const std::vector<int>& picture) {
    const int half = n / 2;
    std::vector<int> next(n * n);
    for (int row = 0; row < n; row++) {
        for (int col = 0; col < n; col++) {
            const int top = row > half ? half + 1 : 0, left = col > half ? half + 1 : 0;
            const int in_cross = col * n + n - 1 - row;
            const int in_square = (top + half - 1 - (col - left)) * n + left + (row - top);
            next[row * n + col] = picture[row == half || col == half ? in_cross : in_square];
        }
    }
    return next;
}

int main() {
    std::cin >> n;
    std::vector<int> picture(n * n);
    for (int& cell : picture) std::cin >> cell;
    long long total = 0;
    for (int round = 0; round < 4; round++, picture = rotated(picture)) total += score(picture);
    std::cout << total << '\n';
}
