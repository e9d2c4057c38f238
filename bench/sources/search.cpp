// A large C++ module: the standard library's regular expressions and containers.
#include <map>
#include <regex>
#include <string>

std::map<std::string, int> count_matches(const std::string &text, const std::string &pattern) {
  std::map<std::string, int> counts;
  std::regex regex(pattern);
  for (std::sregex_iterator match(text.begin(), text.end(), regex), end; match != end; ++match)
    counts[match->str()]++;
  return counts;
}
