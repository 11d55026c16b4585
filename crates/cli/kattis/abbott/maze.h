// A maze of Abbott's Revenge, read from valid input.
#pragma once

#include <array>
#include <istream>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

// An intersection, and the heading on arrival: 0 is north, and the rest follow clockwise.
struct State {
    int row = 0, col = 0, heading = 0;

    bool operator<(const State& other) const {
        return std::tie(row, col, heading) < std::tie(other.row, other.col, other.heading);
    }

    // Where the turn F, L or R leads.
    [[nodiscard]] State after(char turn) const {
        constexpr std::array<int, 4> DOWN = {-1, 0, 1, 0};
        constexpr std::array<int, 4> RIGHT = {0, 1, 0, -1};
        const int way = (heading + static_cast<int>(std::string_view("FR L").find(turn))) % 4;
        return {row + DOWN[way], col + RIGHT[way], way};
    }

    // As the output gives it.
    [[nodiscard]] std::string item() const {
        return "(" + std::to_string(row) + "," + std::to_string(col) + ")";
    }
};

struct Maze {
    std::string name;
    State entrance, goal;
    // The turns that each sign allows.
    std::map<State, std::string> signs;

    // False at the end of the input.
    bool read(std::istream& in) {
        const auto heading = [](char letter) {
            return static_cast<int>(std::string_view("NESW").find(letter));
        };
        if (!(in >> name) || name == "END") return false;
        char first = 0;
        in >> entrance.row >> entrance.col >> first >> goal.row >> goal.col;
        entrance.heading = heading(first);
        signs.clear();
        for (int row = 0, col = 0; in >> row && row != 0 && in >> col;) {
            for (std::string sign; in >> sign && sign != "*";) {
                signs[{row, col, heading(sign[0])}] = sign.substr(1);
            }
        }
        return true;
    }

    [[nodiscard]] bool is_goal(const State& state) const {
        return state.row == goal.row && state.col == goal.col;
    }

    // Where the sign for `state` leads.
    [[nodiscard]] std::vector<State> onward(const State& state) const {
        std::vector<State> states;
        if (const auto sign = signs.find(state); sign != signs.end()) {
            for (const char turn : sign->second) states.push_back(state.after(turn));
        }
        return states;
    }
};
