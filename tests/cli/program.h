// Runs the real program as a user would: from a shell, in a folder of its own.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "support/scratch.h"

namespace chaosmap::test {

class Program : public testing::Test {
 protected:
  struct Result {
    int status;
    std::string out, err;
  };

  /// A line of bash, in which `chaosmap` is the program under test.
  Result shell(const std::string& line) const;

  /// Runs `chaosmap ARGUMENTS`, and expects it to succeed.
  Result succeed(const std::string& arguments) const;

  /// Expects status 2, and one line that holds each of `words`, and no new file.
  void expect_refusal(const std::string& arguments, const std::vector<std::string>& words) const;

  std::string file(const std::string& name) const { return contents(folder_ / name); }
  void put(const std::string& name, const std::string& bytes) const {
    write_file(folder_ / name, bytes);
  }
  std::vector<std::string> files() const;

 private:
  Scratch folder_, streams_;
};

}  // namespace chaosmap::test
