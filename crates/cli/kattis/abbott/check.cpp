// The output validator of Abbott's Revenge. It accepts every shortest route, in any white space.
//
//     check INPUT ANSWER FEEDBACK_DIR < OUTPUT
#include <algorithm>
#include <fstream>
#include <iostream>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include "maze.h"

namespace {

constexpr int ACCEPTED = 42;
constexpr int REJECTED = 43;
constexpr int JUDGE_ERROR = 1;
constexpr int NO_ROUTE = std::numeric_limits<int>::max();

// The fault of whichever output was being read.
struct Wrong : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The next word, or nothing at the end.
std::string word(std::istream& in) {
    std::string word;
    in >> word;
    return word;
}

// Walks the route that `in` gives for `maze`, and counts its steps.
int steps(const Maze& maze, std::istream& in) {
    if (word(in) != maze.name) throw Wrong("expected the name");
    const std::string first = word(in);
    if (first == "No" && word(in) == "Solution" && word(in) == "Possible") return NO_ROUTE;
    if (first != maze.entrance.item())
        throw Wrong("expected the entrance, or No Solution Possible");

    std::vector<State> allowed = {maze.entrance.after('F')};
    for (int count = 1;; ++count) {
        const std::string item = word(in);
        const auto is_item = [&](const State& state) { return state.item() == item; };
        const auto taken = std::find_if(allowed.begin(), allowed.end(), is_item);
        if (taken == allowed.end()) {
            throw Wrong("step " + std::to_string(count) + " is missing or not allowed");
        }
        if (maze.is_goal(*taken)) return count;
        allowed = maze.onward(*taken);
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc < 4) return JUDGE_ERROR;
    std::ifstream input(argv[1]);
    std::ifstream answer(argv[2]);
    std::ofstream message(std::string(argv[3]) + "/judgemessage.txt");
    if (!input || !answer) return JUDGE_ERROR;

    Maze maze;
    // The status for a fault, which depends on whose it is.
    int status = REJECTED;
    try {
        while (maze.read(input)) {
            status = JUDGE_ERROR;
            const int least = steps(maze, answer);
            status = REJECTED;
            const int found = steps(maze, std::cin);
            if (found > least)
                throw Wrong(found == NO_ROUTE ? "there is a route" : "not the shortest");
            status = JUDGE_ERROR;
            if (found < least) throw Wrong("the output is better than the answer");
        }
        status = REJECTED;
        if (!word(std::cin).empty()) throw Wrong("expected the output to end");
    } catch (const Wrong& wrong) {
        message << (status == REJECTED ? "" : "the answer is faulty at ") << maze.name << ": "
                << wrong.what() << '\n';
        return status;
    }
    return ACCEPTED;
}
