#include "features/render/render.h"

#include <fmt/format.h>
#include <omp.h>

#include <stdexcept>
#include <system_error>
#include <utility>

#include "base/errors.h"
#include "base/npy.h"
#include "base/same_file.h"
#include "base/scratch_file.h"
#include "base/stopwatch.h"
#include "compute/drift.h"
#include "compute/mirror_buffer.h"
#include "output/extension.h"
#include "output/recipe_file.h"
#include "output/style.h"
#include "plan/step_size.h"
#include "plan/view.h"
#include "recipe/toml.h"

namespace chaosmap {
namespace {

/// The same memory for any size of map. The mirror may use the disk, if that leaves room to spare.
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
    recipe.adopt_resolved(load_recipe(*data));
  } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch)
    // Opening it to write will say what is wrong with it, and what to do.
  }
  return recipe;
}

}  // namespace

Render::Render(Recipe recipe, const Destinations& destinations)
    : plan_(make_plan(as_begun(std::move(recipe), destinations.data))),
      colors_(resolve_colors(plan_)) {
  if (destinations.picture) {
    picture_.emplace(
        *destinations.picture, colors_,
        PictureLayout{{plan_.grid.x.count, plan_.grid.y.count}, plan_.recipe.size("size")},
        margins_of(plan_, colors_, Contents::of_every_kind()), format_recipe(plan_.recipe));
  }
  if (destinations.data) open_data(*destinations.data);
  if (destinations.mask) open_mask(destinations);
  limits_ = limits_for(plan_, destinations.picture ? destinations.picture : destinations.data);
}

void Render::open_data(const std::filesystem::path& path) {
  if (extension_of(path) == ".zarr") {
    store_path_ = path;
  } else if (extension_of(path) == ".npy") {
    data_.emplace(path, "data");
  } else {
    throw InvalidSetting("data", path.string(), "must end in .npy or .zarr");
  }
}

void Render::open_mask(const Destinations& destinations) {
  const std::filesystem::path path = destinations.mask.value_or("");
  const auto refuse = [&](std::string_view why) {
    throw InvalidSetting("mask", path.string(), why);
  };
  if (!plan_.verifies()) refuse("needs --verify or --refine, which make it");
  if (extension_of(path) != ".npy") refuse("must end in .npy");
  if (destinations.data && same_file(*destinations.data, path)) {
    refuse("is also the data; name another file");
  }
  mask_.emplace(path, "mask");
}

const StoreFiller* Render::open_store(const Progress& progress) {
  if (store_path_ && !store_) store_.emplace(plan_, *store_path_, progress);
  return store_ ? &*store_ : nullptr;
}

std::int64_t Render::pendulums_to_run() const {
  return store_ ? store_->pendulums_to_run()
                : chaosmap::pendulums_to_run(plan_, limits_) + work_at_earlier_times(plan_);
}

RenderReport Render::run(const Processor& processor, Progress& progress) {
  omp_set_num_threads(processor.threads);
  const StoreFiller* const store = open_store(progress);
  if (store == nullptr) return produce(processor.backends(), progress);
  try {
    return produce(processor.backends(), progress);
  } catch (const Interrupted&) {
    throw Interrupted(store->how_to_go_on());
  } catch (const std::system_error& error) {
    throw std::runtime_error(fmt::format("{}; {}", error.what(), store->how_to_go_on()));
  }
}

RenderReport Render::produce(Backends backends, Progress& progress) {
  const Stopwatch stopwatch;
  const std::int32_t width = plan_.grid.x.count;
  const std::int32_t height = plan_.grid.y.count;
  std::optional<NpyWriter> npy;
  std::optional<NpyMaskWriter> mask;
  if (data_) npy.emplace(*data_, height, width, plan_.has_single_values());
  if (mask_) mask.emplace(*mask_, height, width);
  const TakeBand take = [&](const Band& band) {
    if (picture_) picture_->add_rows(band.values, band.status, band.confirmed);
    if (npy) npy->append(band.values);
    if (mask) mask->append(band.confirmed);
  };

  RenderReport report;
  if (store_) {
    report.computed = store_->fill(backends, progress, report.verification);
    report.unconfirmed = store_->contents().unconfirmed;
    store_->read_back(progress, picture_ || mask_ ? take : TakeBand());
  } else {
    report.computed = compute(plan_, backends, progress, take, limits_, &report.verification);
    report.unconfirmed = report.verification.unconfirmed();
  }

  const Contents contents{.outcomes = report.computed.tally, .unconfirmed = report.unconfirmed};
  if (picture_) picture_->finish(margins_of(plan_, colors_, contents), progress.cancelled);
  if (data_) data_->finish();
  if (mask_) mask_->finish();
  if (progress.cancelled) throw Interrupted();
  if (picture_) picture_->commit();
  if (data_) data_->commit();
  if (mask_) mask_->commit();

  report.encoding_seconds = stopwatch.seconds() - report.computed.seconds;
  report.warnings = accuracy_warnings(plan_, report.computed.tally);
  return report;
}

std::vector<std::string> accuracy_warnings(const MapPlan& plan, const Tally& tally) {
  return accuracy_warnings(plan.experiment, Agility(plan.experiment, corners_of(plan.plane)),
                           tally);
}

std::vector<std::string> accuracy_warnings(const Experiment& experiment, Agility agility,
                                           const Tally& tally) {
  const auto percent = [&](std::int64_t count) {
    return 100.0 * static_cast<double>(count) / static_cast<double>(tally.pendulums());
  };
  const double step = safer_step(experiment, agility);
  std::vector<std::string> warnings;
  if (tally.failed > 0) {
    warnings.push_back(
        fmt::format("the integration failed for {} of {} pendulums at dt = {:g} s, and they are "
                    "NaN; use --dt {:g}",
                    tally.failed, tally.pendulums(), experiment.dt, step));
  }
  if (drift_matters(tally)) {
    warnings.push_back(
        fmt::format("the energy or an arm's length drifted by over {:g} in {:.3g}% of the "
                    "pendulums at dt = {:g} s; use --dt {:g}",
                    drift_threshold, percent(tally.drifted), experiment.dt, step));
  }
  return warnings;
}

}  // namespace chaosmap
