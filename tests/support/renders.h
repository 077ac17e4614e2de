// The files of a render, on back ends that a test chooses.
#pragma once

#include <memory>
#include <string>
#include <utility>

#include "features/render/render.h"
#include "support/maps.h"
#include "support/scratch.h"

namespace chaosmap::test {

inline Processor cpu_processor(int threads = 2) {
  return choose_processor({.backend = "cpu", .threads = std::to_string(threads)});
}

/// The bytes of the picture `name`. With `data`, the values are wanted as well.
inline std::string rendered(const std::string& settings, const Processor& processor,
                            const std::string& name = "map.png", const std::string& data = "") {
  const Scratch folder;
  Destinations destinations{.picture = folder / name};
  if (!data.empty()) destinations.data = folder / data;
  Progress progress;
  Render render(recipe_of(settings), destinations);
  render.prepare(processor, progress);
  const auto expected = static_cast<double>(render.starts_to_run());
  render.run(processor, progress);
  EXPECT_NEAR(progress.finished, expected, 1e-6 * expected);
  return contents(folder / name);
}

}  // namespace chaosmap::test
