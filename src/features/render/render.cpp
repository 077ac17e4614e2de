#include "features/render/render.h"

#include <fmt/format.h>
#include <omp.h>

#include <algorithm>
#include <iterator>
#include <system_error>
#include <utility>

#include "base/errors.h"
#include "base/same_file.h"
#include "base/scratch_file.h"
#include "base/stopwatch.h"
#include "compute/speed.h"
#include "output/extension.h"
#include "output/recipe_file.h"
#include "output/save.h"
#include "output/style.h"
#include "plan/detail.h"

namespace chaosmap {
namespace {

/// So that any size of map takes the same memory.
constexpr std::int64_t band_samples = 1 << 21;

/// The bytes that the mirror keeps of a sample, if a PNG's pixel takes so many.
double kept_bytes(const MapPlan& plan, const Encoding& encoding, double png_bytes) {
  double bytes =
      encoding.values ? (plan.has_single_values() ? 5 : 9) + (plan.verifies() ? 1 : 0) : 0;
  if (const auto& picture = encoding.picture) {
    bytes += (picture->is_png ? png_bytes : 3) / (picture->samples * picture->samples);
  }
  return bytes;
}

/// The mirror may use the disk, if that leaves room to spare.
std::optional<std::filesystem::path> spill_folder(const std::filesystem::path& output,
                                                  double bytes) {
  std::filesystem::path folder = scratch_folder_for(output);
  std::error_code error;
  const std::uintmax_t available = std::filesystem::space(folder, error).available;
  if (error || static_cast<double>(available) / 4 <= bytes) return std::nullopt;
  return folder;
}

/// Counts the samples that have each label.
class LabelCounter final : public BandSink {
 public:
  explicit LabelCounter(std::vector<std::int64_t>& counts) : counts_(counts) {}

  void add(const Band& band, const Progress& /*progress*/) override {
    for (std::size_t i = 0; i < band.status.size(); ++i) {
      if (band.status[i] == Status::value)
        ++counts_.at(static_cast<std::size_t>(band.values[i]) - 1);
    }
  }

 private:
  std::vector<std::int64_t>& counts_;
};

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

Render::Render(Recipe recipe, const Destinations& destinations,
               const std::optional<std::filesystem::path>& reuse)
    : plan_(resolved_plan(as_begun(std::move(recipe), destinations.data))) {
  const auto& [picture, data, mask] = destinations;
  if (data && extension_of(*data) == ".zarr") plan_ = with_times(std::move(plan_));
  if (reuse) {
    reuse_.emplace(*reuse, plan_);
    if (data && same_file(*data, *reuse)) {
      throw InvalidSetting("data", data->string(),
                           "is the store to reuse, and a store keeps its t-max; name another");
    }
    std::ranges::copy(reuse_->warnings(), std::back_inserter(plan_.warnings));
  }
  if (const Warning rounding = saddle_shortfall(plan_, plan_.plane)) {
    plan_.warnings.push_back(*rounding);
  }
  if (picture) sinks_.push_back(std::make_unique<PictureSink>(plan_, picture));
  if (picture)
    std::ranges::move(picture_warnings(plan_.recipe, picture), std::back_inserter(plan_.warnings));
  if (data && extension_of(*data) == ".zarr") {
    store_path_ = data;
  } else if (data) {
    sinks_.push_back(values_sink(plan_, *data, plan_.verifies()));
    if (picture && same_file(*picture, *data)) {
      throw InvalidSetting("data", data->string(), "is also the picture; name another file");
    }
  }
  if (mask) {
    check_mask(plan_, *mask, data);
    sinks_.push_back(std::make_unique<MaskSink>(plan_, *mask));
  }
  if (plan_.experiment.map == MapKind::basin) {
    basin_sizes_.resize(label_names(plan_).size());
    sinks_.push_back(std::make_unique<LabelCounter>(basin_sizes_));
  }
  limits_ = {.band_samples = band_samples, .mirror_samples = band_samples};
  for (const auto& sink : sinks_) sink->request(encoding_, limits_);
  if (const auto& output = picture ? picture : data) {
    const double half = static_cast<double>(plan_.samples()) / 2;
    limits_.spill = spill_folder(*output, half * kept_bytes(plan_, encoding_, 3));
  }
}

/// The mirror saves computing, which all processors share. It costs a trip to the disk and back,
/// which only this machine can make, and for a store that includes inflating and deflating.
bool Render::mirror_pays(const Processor& processor) const {
  if (!plan_.mirrored || plan_.samples() / 2 <= limits_.mirror_samples) return true;
  constexpr double seconds_a_byte = 1e-9;
  constexpr double seconds_to_recode = 50e-9;  // For a sample of a store, on one thread.
  const double trip = store_ ? seconds_to_recode / processor.threads
                             : kept_bytes(plan_, encoding_, 0.6) * seconds_a_byte;
  const Cost cost = mean_cost_each(plan_);
  if (trip < seconds_for(cost, processor.speed)) return true;
  // Giving it up for a GPU that then fails to start would double the CPU's work.
  return processor.await_speed && trip < seconds_for(cost, processor.await_speed());
}

const StoreFiller* Render::prepare(const Processor& processor, const Progress& progress) {
  if (!std::exchange(prepared_, true)) {
    omp_set_num_threads(processor.threads);
    if (store_path_) store_.emplace(plan_, *store_path_, progress);
    if (!mirror_pays(processor)) {
      limits_.spill.reset();
      if (store_) store_->forgo_mirror();
    }
  }
  return store_ ? &*store_ : nullptr;
}

std::int64_t Render::starts_to_run() const {
  return store_ ? store_->starts_to_run()
                : chaosmap::starts_to_run(plan_, limits_, encoding_) + work_at_earlier_times(plan_);
}

RenderReport Render::run(const Processor& processor, Progress& progress) {
  omp_set_num_threads(processor.threads);
  const StoreFiller* const store = prepare(processor, progress);
  const std::vector<Backend*> backends =
      reuse_ ? reuse_->before(processor.backends()) : processor.backends();
  if (store == nullptr) return produce(backends, progress);
  try {
    return produce(backends, progress);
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
      report.computed =
          compute(plan_, backends, progress, take, limits_, &report.verification, encoding_);
      report.unconfirmed = report.verification.unconfirmed();
    }
    return Drift();  // The report's tally has it.
  };
  std::vector<BandSink*> sinks(sinks_.size());
  std::ranges::transform(sinks_, sinks.begin(), [](const auto& sink) { return sink.get(); });
  transfer({plan_, read}, sinks, progress);

  report.encoding_seconds = stopwatch.seconds() - report.computed.seconds;
  report.basin_sizes = basin_sizes_;
  report.warnings = accuracy_warnings(plan_, report.computed.tally);
  return report;
}

}  // namespace chaosmap
