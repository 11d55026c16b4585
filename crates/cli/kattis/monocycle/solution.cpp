// The Monocycle, by a breadth-first search over the square, the heading and the wheel's colour.
#include <array>
#include <iostream>
#include <queue>
#include <string>
#include <vector>

namespace {

constexpr int COLOURS = 5;
// Clockwise from north.
constexpr std::array<int, 4> DOWN = {-1, 0, 1, 0};
constexpr std::array<int, 4> RIGHT = {0, 1, 0, -1};

struct State {
    int row, col, heading, colour, time;
};

// The least time, or -1.
int ride(const std::vector<std::string>& grid, int rows, int cols) {
    std::vector<bool> seen(grid.size() * grid[0].size() * 4 * COLOURS);
    std::queue<State> queue;
    const auto visit = [&](const State& to) {
        if (to.row < 0 || to.row >= rows || to.col < 0 || to.col >= cols) return;
        const int index = ((to.row * cols + to.col) * 4 + to.heading) * COLOURS + to.colour;
        if (grid[to.row][to.col] == '#' || seen[index]) return;
        seen[index] = true;
        queue.push(to);
    };
    for (int row = 0; row < rows; ++row) {
        for (int col = 0; col < cols; ++col) {
            if (grid[row][col] == 'S') visit({row, col, 0, 0, 0});
        }
    }
    for (; !queue.empty(); queue.pop()) {
        const auto [row, col, heading, colour, time] = queue.front();
        if (grid[row][col] == 'T' && colour == 0) return time;
        visit(
            {row + DOWN[heading], col + RIGHT[heading], heading, (colour + 1) % COLOURS, time + 1});
        visit({row, col, (heading + 1) % 4, colour, time + 1});
        visit({row, col, (heading + 3) % 4, colour, time + 1});
    }
    return -1;
}

}  // namespace

int main() {
    int rows = 0;
    int cols = 0;
    for (int number = 1; std::cin >> rows >> cols && rows > 0; ++number) {
        std::vector<std::string> grid(rows);
        for (std::string& row : grid) std::cin >> row;
        std::cout << (number > 1 ? "\n" : "") << "Case #" << number << '\n';
        if (const int time = ride(grid, rows, cols); time >= 0) {
            std::cout << "minimum time = " << time << " sec\n";
        } else {
            std::cout << "destination not reachable\n";
        }
    }
}
