// The input validator of Abbott's Revenge.
#include <regex>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <utility>

#include "lines.h"

namespace {

constexpr std::string_view CLOCKWISE = "NESW";
// Each turn stands at its number of quarter turns to the right.
constexpr std::string_view TURNS = "FR L";

using Place = std::pair<int, int>;

bool stays_inside(Place from, char heading, char turn) {
    const char way = CLOCKWISE[(CLOCKWISE.find(heading) + TURNS.find(turn)) % 4];
    const int line = way == 'N' || way == 'S' ? from.first : from.second;
    return line != (way == 'N' || way == 'W' ? 1 : 9);
}

void check_signs(const Lines& lines, std::istream& signs, Place at) {
    std::set<char> headings;
    for (std::string sign; signs >> sign && sign != "*";) {
        lines.require(headings.insert(sign[0]).second, "one sign for each heading");
        std::set<char> turns;
        for (const char turn : sign.substr(1)) {
            lines.require(turns.insert(turn).second, "each turn at most once in a sign");
            lines.require(stays_inside(at, sign[0], turn), "no sign to lead off the grid");
        }
    }
}

}  // namespace

int main() {
    const std::regex name("[A-Za-z0-9]{1,20}");
    const std::regex ends("[1-9] [1-9] [NESW] [1-9] [1-9]");
    const std::regex signs_or_zero("[1-9] [1-9]( [NESW][FLR]+)+ \\*|0");
    Lines lines;
    int mazes = 0;
    while (lines.next(name, "a name of 1 to 20 letters and digits") != "END") {
        lines.require(++mazes <= MOST_CASES, "fewer mazes");
        Place at;
        char heading = 0;
        std::istringstream header(lines.next(ends, "the entrance, its heading and the goal"));
        header >> at.first >> at.second >> heading;
        lines.require(stays_inside(at, heading, 'F'), "the first step to stay on the grid");

        std::set<Place> seen;
        for (;;) {
            std::istringstream line(lines.next(signs_or_zero, "an intersection, or 0"));
            if (!(line >> at.first >> at.second)) break;
            lines.require(seen.insert(at).second, "one line for each intersection");
            check_signs(lines, line, at);
        }
    }
    lines.require(mazes > 0, "a maze");
    return lines.end();
}
