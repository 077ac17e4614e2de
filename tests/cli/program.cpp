#include "cli/program.h"

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace chaosmap::test {

Program::Result Program::shell(const std::string& line) const {
  const std::string programs = std::filesystem::path(CHAOSMAP_PROGRAM).parent_path();
  write_file(streams_ / "script",
             "PATH='" + programs + "':$PATH; cd '" + folder_.path().string() + "'\n" + line + "\n");
  const std::string command =
      "cd '" + streams_.path().string() + "' && bash script >out 2>err </dev/null";
  const int status = std::system(command.c_str());
  return {WEXITSTATUS(status), contents(streams_ / "out"), contents(streams_ / "err")};
}

Program::Result Program::succeed(const std::string& arguments) const {
  Result result = shell("chaosmap " + arguments);
  EXPECT_EQ(result.status, 0) << arguments << '\n' << result.err;
  return result;
}

void Program::expect_refusal(const std::string& arguments,
                             const std::vector<std::string>& words) const {
  SCOPED_TRACE(arguments);
  const std::vector<std::string> before = files();
  const Result result = shell("chaosmap " + arguments);
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.out, "");
  EXPECT_EQ(std::ranges::count(result.err, '\n'), 1) << result.err;
  for (const std::string& word : words) EXPECT_THAT(result.err, testing::HasSubstr(word));
  EXPECT_EQ(files(), before);
}

std::vector<std::string> Program::files() const {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(folder_.path())) {
    names.push_back(entry.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

}  // namespace chaosmap::test
