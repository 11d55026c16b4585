// Abbott's Revenge, by a breadth-first search over the intersection and the heading.
#include <algorithm>
#include <iostream>
#include <map>
#include <queue>
#include <vector>

#include "maze.h"

namespace {

// A shortest route, or nothing.
std::vector<State> walk(const Maze& maze) {
    const State first = maze.entrance.after('F');
    std::map<State, State> came_from = {{first, State{}}};
    std::queue<State> queue({first});
    for (; !queue.empty() && !maze.is_goal(queue.front()); queue.pop()) {
        for (const State& next : maze.onward(queue.front())) {
            if (came_from.emplace(next, queue.front()).second) queue.push(next);
        }
    }
    if (queue.empty()) return {};
    std::vector<State> route;
    for (State state = queue.front(); state.row != 0; state = came_from[state]) {
        route.push_back(state);
    }
    route.push_back(maze.entrance);
    std::reverse(route.begin(), route.end());
    return route;
}

}  // namespace

int main() {
    for (Maze maze; maze.read(std::cin);) {
        const std::vector<State> route = walk(maze);
        std::cout << maze.name << (route.empty() ? "\n  No Solution Possible" : "");
        for (std::size_t index = 0; index < route.size(); ++index) {
            std::cout << (index % 10 == 0 ? "\n  " : " ") << route[index].item();
        }
        std::cout << '\n';
    }
}
