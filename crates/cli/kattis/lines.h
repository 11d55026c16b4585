// What both input validators share: lines that match to the byte, and Kattis's exit statuses.
#pragma once

#include <cstdlib>
#include <iostream>
#include <regex>
#include <string>

constexpr int VALID = 42;
constexpr int INVALID = 43;
constexpr int MOST_CASES = 200;

class Lines {
  public:
    // The next line, which must match `pattern` and end with a line feed.
    std::string next(const std::regex& pattern, const std::string& expected) {
        // A long line would overflow the stack of the regular expression.
        constexpr std::size_t LONGEST = 100;
        std::string line;
        ++number;
        const bool is_whole = std::getline(std::cin, line) && !std::cin.eof();
        require(is_whole && line.size() <= LONGEST && std::regex_match(line, pattern), expected);
        return line;
    }

    void require(bool holds, const std::string& expected) const {
        if (!holds) {
            std::cerr << "line " << number << ": expected " << expected << '\n';
            std::exit(INVALID);
        }
    }

    [[nodiscard]] int end() const {
        require(std::cin.peek() == std::char_traits<char>::eof(), "the input to end after this");
        return VALID;
    }

  private:
    int number = 0;
};
