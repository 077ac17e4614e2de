#include <cstdio>
#include <exception>
#include <new>

#include "base/errors.h"
#include "base/standard_streams.h"
#include "command.h"
#include "console.h"

std::vector<std::unique_ptr<chaosmap::cli::Command>> chaosmap::cli::all_commands() {
  std::vector<std::unique_ptr<Command>> commands;
  for (const auto make :
       {render_command, explore_command, recolor_command, trace_command, section_command,
        evaluate_command, animate_command, fraction_command, stats_command, uncertainty_command,
        systems_command, bench_command, devices_command, completion_command, manual_command}) {
    commands.push_back(make());
  }
  return commands;
}

namespace {

enum class Exit { done = 0, failure = 1, bad_input = 2, interrupted = 130 };

Exit complain(Exit status, const char* message) {
  std::fprintf(stderr, "chaosmap: %s\n", message);
  return status;
}

Exit run(int argc, const char* const* argv) {
  using namespace chaosmap;
  reserve_standard_descriptors();
  // The commands are destroyed only after any error is printed, since one may have to shut MPI
  // down, which can hang in a failing job.
  const auto commands = cli::all_commands();
  try {
    if (cli::Command* command = cli::parse_command_line(commands, argc, argv)) command->run();
    cli::flush_output();
    return Exit::done;
  } catch (const BadInput& error) {
    return complain(Exit::bad_input, error.what());
  } catch (const Interrupted& stop) {
    return complain(Exit::interrupted, ("interrupted; " + stop.resume_note()).c_str());
  } catch (const std::bad_alloc&) {
    return complain(Exit::failure, "out of memory");
  } catch (const std::exception& error) {
    return complain(Exit::failure, error.what());
  }
}

}  // namespace

int main(int argc, char** argv) { return static_cast<int>(run(argc, argv)); }
