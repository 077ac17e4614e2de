#include "compute/cluster/launcher.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <thread>

#include "base/errors.h"
#include "base/threads.h"

namespace chaosmap {
namespace {

int count_in(const char* text) { return static_cast<int>(std::strtol(text, nullptr, 10)); }

/// How many processes the launcher says that it has started; nothing if it does not say.
std::optional<int> announced_ranks() {
  // Open MPI's mpirun, then those that speak PMI: MPICH's, Intel's, and srun --mpi=pmi2.
  for (const char* name : {"OMPI_COMM_WORLD_SIZE", "PMI_SIZE"}) {
    if (const char* size = std::getenv(name)) return count_in(size);
  }
  if (std::getenv("PMIX_RANK") == nullptr) return 1;
  if (const char* tasks = std::getenv("SLURM_STEP_NUM_TASKS")) return count_in(tasks);
  return std::nullopt;
}

/// Beside the program in a build, or where an installation puts it. Empty if there is none.
std::filesystem::path find_module() {
#ifdef CHAOSMAP_MODULE_FOLDER
  const std::filesystem::path home = std::filesystem::canonical("/proc/self/exe").parent_path();
  for (const std::filesystem::path& folder : {home, home / CHAOSMAP_MODULE_FOLDER}) {
    if (exists(folder / "libchaosmap_mpi.so")) return folder / "libchaosmap_mpi.so";
  }
#endif
  return {};
}

}  // namespace

bool is_bound_too_tightly(int allowed, int on_machine, int local_ranks) {
  return allowed <= 2 && on_machine / local_ranks >= 2 * allowed;  // A core may have two threads.
}

std::vector<std::string> launch_warnings(LocalRank local_rank) {
  const auto is_set = [](const char* name) { return std::getenv(name) != nullptr; };
  const auto number = [](const char* name) {
    const char* const text = std::getenv(name);
    return text != nullptr ? count_in(text) : 0;
  };

  if (!is_set("OMPI_COMM_WORLD_SIZE") && !is_set("PMI_SIZE") && !is_set("PMIX_RANK")) {
    // This is no refusal, since each task may have been given a map of its own.
    const int tasks = number("SLURM_STEP_NUM_TASKS");
    if (tasks <= 1 || number("SLURM_LOCALID") != 0) return {};
    return {
        fmt::format("srun started {} tasks without MPI, so each computes its whole map alone; "
                    "to share one map among them, use srun --mpi=pmix",
                    tasks)};
  }

  const int allowed = omp_get_num_procs();
  const int on_machine =
      std::min(static_cast<int>(std::thread::hardware_concurrency()), quota_threads());
  if (local_rank.index != 0 || !is_bound_too_tightly(allowed, on_machine, local_rank.count))
    return {};
  return {
      fmt::format("this rank is bound to {} of the machine's {} processors; to use the rest, "
                  "give mpirun --bind-to none, or srun --cpus-per-task",
                  allowed, on_machine)};
}

std::unique_ptr<Transport> transport_if_launched() {
  const std::optional<int> announced = announced_ranks();
  if (announced && *announced <= 1) return nullptr;
  const std::filesystem::path path = find_module();
  if (path.empty()) {
    throw BadInput(
        "this build has no MPI, so under mpirun every rank would compute the whole map; "
        "install MPI and build again, or run it alone");
  }
  // MPI loads modules of its own, which look for its symbols. It is never unloaded.
  void* const module = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* const open = module != nullptr ? dlsym(module, open_transport_symbol) : nullptr;
  if (open == nullptr) throw std::runtime_error(fmt::format("cannot load MPI: {}", dlerror()));
  std::unique_ptr<Transport> transport(reinterpret_cast<OpenTransport*>(open)());
  if (!transport) throw std::runtime_error("this MPI does not support MPI_THREAD_SERIALIZED");
  if (announced && transport->address().ranks == 1) {
    throw BadInput(
        fmt::format("the launcher started {} ranks, but this build's MPI finds no others; "
                    "use the launcher of the MPI that chaosmap was built with",
                    *announced));
  }
  return transport;
}

}  // namespace chaosmap
