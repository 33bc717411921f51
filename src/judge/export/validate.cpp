// Exits with 42 for a clean input within the contest limits, and with 43 for anything else.
#include <cstdio>
#include <cstdlib>
#include <set>
#include <string>
#include <vector>

enum Measure { Rows, Cols, Colors };
// LIMITS

void require(bool holds, const char* rule) {
    if (holds) return;
    std::fprintf(stderr, "expected %s\n", rule);
    std::exit(43);
}

// Reads an integer in its one plain spelling, and the character that must follow it.
int read(int low, int high, char end) {
    std::string token;
    for (int next; (next = std::getchar()) != end; token += char(next))
        require(next != EOF && token.size() < 8, "single spaces and a final newline");
    const int value = std::atoi(token.c_str());
    require(token == std::to_string(value), "a plain integer");
    require(low <= value && value <= high, "a value within the limits");
    return value;
}

int main() {
    int rows = 0, cols = 0, highest = MAX_VALUE;
    for (const Measure measure : HEADER) {
        const char end = measure == HEADER.back() ? '\n' : ' ';
        if (measure == Rows) rows = cols = read(MIN_SIDE, MAX_SIDE, end);
        if (measure == Cols) cols = read(MIN_SIDE, MAX_SIDE, end);
        if (measure == Colors) highest = read(1, MAX_VALUE, end);
    }
    require(!ODD_SIDE || rows % 2 == 1, "an odd side");

    std::set<int> values;
    for (int cell = 1; cell <= rows * cols; cell++) values.insert(read(MIN_VALUE, highest, cell % cols ? ' ' : '\n'));
    require(!MIXED || values.size() > 1, "more than one value");
    require(std::getchar() == EOF, "nothing after the grid");
    return 42;
}
