// Compiles systems and runs pilots, once for each view, as jobs that can be cancelled.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "frontends/explorer/cache.h"
#include "frontends/explorer/flat.h"
#include "frontends/explorer/job_queue.h"
#include "graphics/color_map.h"
#include "plan/map_plan.h"

namespace chaosmap::explorer {

constexpr double most_steps = 1e6;  ///< For one start.

struct ResolvedView {
  MapPlan plan;  ///< With its colours resolved.
  ColorMap colors;
  /// Equal for recipes whose values differ at most in how many samples their window has.
  std::string window_key;
};

/// Any thread may use it. Its functions throw BadInput, or Interrupted once they are not
/// wanted. It has back ends of its own, so that a new view never waits for the tiles of an old one.
class Planner {
 public:
  explicit Planner(int threads);

  std::shared_ptr<const ResolvedView> resolve(const Recipe& recipe, const Wanted& wanted);

  /// `base` has the settings of the view's system.
  std::optional<Flat> flatness(const ResolvedView& view, const Recipe& base, const Wanted& wanted);

  /// For any other work that is made of pilots.
  void run(const std::function<void(const Progress&)>& job, const Wanted& wanted);

  std::int64_t load() const { return jobs_.load(); }

 private:
  ResolvedView make_view(Recipe recipe);

  Cache<const ResolvedView> views_{32};
  Cache<const ResolvedView> windows_{64};  ///< The latest view that had each `window_key`.
  Cache<const std::optional<Flat>> flats_{64};
  Processor processor_;
  JobQueue jobs_{processor_};
};

}  // namespace chaosmap::explorer
