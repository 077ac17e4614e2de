#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "cli/program.h"

namespace chaosmap::test {

/// The program among other programs, which a machine may lack.
class Terminal : public Program {
 protected:
  bool has(const std::string& program) const { return shell("command -v " + program).status == 0; }

  /// The lines that a script prints. It must succeed, and complain of nothing.
  std::vector<std::string> lines(const std::string& script) const {
    const Result result = shell("set -eo pipefail; " + script);
    EXPECT_EQ(result.status, 0) << script;
    EXPECT_EQ(result.err, "") << script;
    std::vector<std::string> found;
    std::istringstream text(result.out);
    for (std::string line; std::getline(text, line);) found.push_back(line);
    return found;
  }
};

}  // namespace chaosmap::test
