#include "bench/ladder.h"

#include <memory>

#include "cpu/cpu_backend.h"
#include "cuda/cuda_backend.h"
#include "yardsticks/yardsticks.h"

namespace chaosmap::bench {

std::vector<Rung> climb_ladder(Progress& progress) {
  std::vector<std::unique_ptr<Backend>> backends;
  backends.push_back(make_textbook_cpu());
  for (const int threads : {1, default_threads()}) {
    backends.push_back(std::make_unique<CpuBackend>(instruction_sets().front(), threads));
  }
  const GpuSurvey survey = survey_gpus(Survey::until_usable);
  if (const Gpu* gpu = survey.first_usable()) backends.push_back(make_cuda_backend(*gpu));

  Recipe recipe;
  recipe.set("size", "192");
  recipe.set("center", "0.3,0.2");  // So that the mirror cannot help.
  std::vector<Entrant> entrants;
  for (const auto& backend : backends) entrants.push_back({make_plan(recipe), backend.get()});

  std::vector<Rung> rungs;
  for (const Result& result : race(entrants, 3, progress)) {
    rungs.push_back({backends[rungs.size()]->description(), result});
  }
  return rungs;
}

}  // namespace chaosmap::bench
