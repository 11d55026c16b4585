// The input validator of The Monocycle.
#include <algorithm>
#include <regex>
#include <sstream>
#include <string>

#include "lines.h"

int main() {
    const std::string side = "([1-9]|1[0-9]|2[0-5])";
    const std::regex size_or_end(side + " " + side + "|0 0");
    const std::regex squares("[.#ST]+");
    Lines lines;
    for (int cases = 1;; ++cases) {
        std::size_t rows = 0;
        std::size_t cols = 0;
        std::istringstream(lines.next(size_or_end, "two sides from 1 to 25, or 0 0")) >> rows >>
            cols;
        if (rows == 0) return lines.end();
        lines.require(cases <= MOST_CASES, "fewer cases");

        std::string grid;
        for (std::size_t row = 1; row <= rows; ++row) {
            grid += lines.next(squares, "a row of the squares .#ST");
            lines.require(grid.size() == row * cols, std::to_string(cols) + " squares");
        }
        for (const char end : {'S', 'T'}) {
            lines.require(std::count(grid.begin(), grid.end(), end) == 1, "one S and one T");
        }
    }
}
