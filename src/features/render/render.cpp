#include "features/render/render.h"

#include <fmt/format.h>
#include <omp.h>

#include <system_error>
#include <utility>

#include "base/errors.h"
#include "base/same_file.h"
#include "base/scratch_file.h"
#include "base/stopwatch.h"
#include "compute/mirror_buffer.h"
#include "output/extension.h"
#include "output/recipe_file.h"
#include "output/style.h"

namespace chaosmap {
namespace {

/// Memory use is the same for any size of map. The mirror may use the disk if there is ample room.
ComputeLimits limits_for(const MapPlan& plan, const std::optional<std::filesystem::path>& output) {
  ComputeLimits limits{.band_samples = 1 << 21, .mirror_samples = 1 << 21};
  if (!output) return limits;
  const std::filesystem::path folder = scratch_folder_for(*output);
  std::error_code error;
  const std::uintmax_t available = std::filesystem::space(folder, error).available;
  const std::int64_t needed = plan.samples() / 2 * MirrorBuffer::bytes_each(plan);
  if (!error && std::cmp_greater(available / 4, needed)) limits.spill = folder;
  return limits;
}

/// A store goes on as it was begun, even if this release would resolve its `auto` otherwise.
Recipe as_begun(Recipe recipe, const std::optional<std::filesystem::path>& data) {
  if (!data || !Store::is_store(*data)) return recipe;
  try {
    recipe.adopt_resolved(load_recipe(*data, recipe.schema()));
  } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch)
    // Opening it to write will say what is wrong with it, and what to do.
  }
  return recipe;
}

void check_mask(const MapPlan& plan, const std::filesystem::path& path,
                const std::optional<std::filesystem::path>& data) {
  const auto refuse = [&](std::string_view why) {
    throw InvalidSetting("mask", path.string(), why);
  };
  if (!plan.verifies()) refuse("needs --verify or --refine, which make it");
  if (extension_of(path) != ".npy") refuse("must end in .npy");
  if (data && same_file(*data, path)) refuse("is also the data; name another file");
}

}  // namespace

Render::Render(Recipe recipe, const Destinations& destinations)
    : plan_(resolved_plan(as_begun(std::move(recipe), destinations.data))) {
  const auto& [picture, data, mask] = destinations;
  if (picture) sinks_.push_back(std::make_unique<PictureSink>(plan_, picture));
  if (data && extension_of(*data) == ".zarr") {
    store_path_ = data;
  } else if (data) {
    if (extension_of(*data) != ".npy") {
      throw InvalidSetting("data", data->string(), "must end in .npy or .zarr");
    }
    sinks_.push_back(std::make_unique<NpySink>(plan_, *data));
  }
  if (mask) {
    check_mask(plan_, *mask, data);
    sinks_.push_back(std::make_unique<MaskSink>(plan_, *mask));
  }
  limits_ = limits_for(plan_, picture ? picture : data);
}

const StoreFiller* Render::open_store(const Progress& progress) {
  if (store_path_ && !store_) store_.emplace(plan_, *store_path_, progress);
  return store_ ? &*store_ : nullptr;
}

std::int64_t Render::starts_to_run() const {
  return store_ ? store_->starts_to_run()
                : chaosmap::starts_to_run(plan_, limits_) + work_at_earlier_times(plan_);
}

RenderReport Render::run(const Processor& processor, Progress& progress) {
  omp_set_num_threads(processor.threads);
  const StoreFiller* const store = open_store(progress);
  if (store == nullptr) return produce(processor.backends(), progress);
  try {
    return produce(processor.backends(), progress);
  } catch (const Interrupted&) {
    throw Interrupted(store->resume_note());
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("{}; {}", error.what(), store->resume_note()));
  }
}

RenderReport Render::produce(Backends backends, Progress& progress) {
  const Stopwatch stopwatch;
  RenderReport report;
  const auto read = [&](Progress& /*progress*/, const TakeBand& take) {
    if (store_) {
      report.computed = store_->fill(backends, progress, report.verification);
      report.unconfirmed = store_->contents().unconfirmed;
      store_->read_back(progress, sinks_.empty() ? TakeBand() : take);
    } else {
      report.computed = compute(plan_, backends, progress, take, limits_, &report.verification);
      report.unconfirmed = report.verification.unconfirmed();
    }
    return Drift();  // The report's tally has it.
  };
  std::vector<BandSink*> sinks(sinks_.size());
  std::ranges::transform(sinks_, sinks.begin(), [](const auto& sink) { return sink.get(); });
  transfer({plan_, read}, sinks, progress);

  report.encoding_seconds = stopwatch.seconds() - report.computed.seconds;
  report.warnings = accuracy_warnings(plan_, report.computed.tally);
  return report;
}

}  // namespace chaosmap
