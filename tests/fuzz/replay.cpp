// Stands in for libFuzzer, with any compiler: checks each file of the folder that it is given.

#include <cstdio>
#include <filesystem>

#include "fuzz/fuzz.h"
#include "support/scratch.h"

// NOLINTNEXTLINE(bugprone-exception-escape): one that escapes is a finding, and fails the test.
int main(int argc, char** argv) {
  using namespace chaosmap;
  fuzz::require(argc == 2 && !std::filesystem::is_empty(argv[1]));
  for (const auto& seed : std::filesystem::directory_iterator(argv[1])) {
    std::fprintf(stderr, "%s\n", seed.path().c_str());
    fuzz::check(test::contents(seed));
  }
}
