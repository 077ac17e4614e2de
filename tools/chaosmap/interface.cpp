#include "interface.h"

#include <algorithm>

namespace chaosmap::cli {

std::vector<std::string> Flag::spellings() const {
  std::vector<std::string> all = names;
  if (!negation.empty()) all.push_back(negation);
  return all;
}

std::string Usage::arguments() const {
  std::string text;
  for (const Flag& flag : flags) {
    if (flag.is_bare()) text += flag.placeholder + ' ';
  }
  return text + "[FLAGS]";
}

std::vector<std::string> Usage::groups() const {
  std::vector<std::string> found;
  for (const Flag& flag : flags) {
    if (!flag.group.empty() && std::ranges::count(found, flag.group) == 0) {
      found.push_back(flag.group);
    }
  }
  return found;
}

const Flag& help_flag() {
  static const Flag flag{.names = {"-h", "--help"}, .help = "Print the help"};
  return flag;
}

const Flag& version_flag() {
  static const Flag flag{.names = {"--version"},
                         .help = "Print the version, and the back ends that were built"};
  return flag;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces(1);
  for (const char c : text) {
    if (c == separator) {
      pieces.emplace_back();
    } else {
      pieces.back() += c;
    }
  }
  return pieces;
}

}  // namespace chaosmap::cli
