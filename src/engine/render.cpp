#include "engine/render.h"

#include <fmt/format.h>
#include <omp.h>

#include <utility>

#include "engine/look.h"
#include "engine/step_size.h"
#include "engine/view.h"
#include "image/painter.h"
#include "io/npy.h"
#include "io/same_file.h"
#include "recipe/text.h"
#include "recipe/toml.h"
#include "support/errors.h"
#include "support/stopwatch.h"

namespace chaosmap {
namespace {

std::filesystem::path npy_path(const std::filesystem::path& path, std::string_view setting) {
  if (plain(path.extension().string()) == ".npy") return path;
  throw InvalidSetting(setting, path.string(), "must end in .npy");
}

}  // namespace

Render::Render(Recipe recipe, const Destinations& destinations)
    : plan_(make_plan(std::move(recipe))), colors_(resolve_colors(plan_)) {
  if (destinations.picture) open_picture(*destinations.picture);
  if (destinations.data) data_.emplace(npy_path(*destinations.data, "data"), "data");
  if (destinations.mask) open_mask(destinations);
}

void Render::open_picture(const std::filesystem::path& path) {
  format_ = picture_format(path);
  Size size = plan_.recipe.size("size");
  if (plan_.recipe.flag("annotate")) {
    const Tally every_kind{.not_yet = 1, .never = 1, .failed = 1};
    size = annotated_size(size, annotation(every_kind, plan_.verifies()));
  }
  check_size(format_, size.width, size.height);
  picture_.emplace(path, "output");
}

void Render::open_mask(const Destinations& destinations) {
  const std::filesystem::path& path = destinations.mask.value();
  if (!plan_.verifies()) {
    throw InvalidSetting("mask", path.string(), "needs --verify or --refine, which make it");
  }
  if (destinations.data && same_file(*destinations.data, path)) {
    throw InvalidSetting("mask", path.string(), "is also the data; name another file");
  }
  mask_.emplace(npy_path(path, "mask"), "mask");
}

Annotation Render::annotation(const Tally& tally, bool any_unconfirmed) const {
  Annotation annotation = annotation_of(plan_, colors_, tally);
  if (any_unconfirmed) {
    annotation.dimmed_label =
        fmt::format("not confirmed within {:g}%", 100 * plan_.ladder.tolerance);
  }
  return annotation;
}

RenderReport Render::run(const Processor& processor, Progress& progress) {
  const Stopwatch stopwatch;
  omp_set_num_threads(processor.threads);
  std::optional<Painter> painter;
  std::optional<NpyWriter> npy;
  std::optional<NpyMaskWriter> mask;
  if (picture_) {
    const Size size = plan_.recipe.size("size");
    painter.emplace(colors_, size.width, size.height, plan_.grid.x.count / size.width);
  }
  if (data_) {
    npy.emplace(*data_, plan_.grid.y.count, plan_.grid.x.count,
                plan_.experiment.precision == Precision::f32 && !plan_.ladder.refines);
  }
  if (mask_) mask.emplace(*mask_, plan_.grid.y.count, plan_.grid.x.count);

  const auto take = [&](const Band& band) {
    if (painter) painter->add_rows(band.values, band.status, band.confirmed);
    if (npy) npy->append(band.values);
    if (mask) mask->append(band.confirmed);
  };
  Verification verification;
  const Computed computed = compute(plan_, *processor.backend, progress, take, {}, &verification);

  if (painter && picture_) {
    Image image = std::move(*painter).finish();
    if (plan_.recipe.flag("annotate")) {
      image = annotate(image, annotation(computed.tally, verification.unconfirmed() > 0));
    }
    write_picture(*picture_, format_, image, format_recipe(plan_.recipe));
    picture_->finish();
  }
  if (data_) data_->finish();
  if (mask_) mask_->finish();
  if (progress.cancelled) throw Interrupted();
  if (picture_) picture_->commit();
  if (data_) data_->commit();
  if (mask_) mask_->commit();

  return {.computed = computed,
          .encoding_seconds = stopwatch.seconds() - computed.seconds,
          .warnings = accuracy_warnings(plan_, computed.tally),
          .verification = verification};
}

std::vector<std::string> accuracy_warnings(const Plan& plan, const Tally& tally) {
  const auto percent = [&](std::int64_t count) {
    return 100.0 * static_cast<double>(count) / static_cast<double>(tally.pendulums());
  };
  const double step = safer_step(plan.experiment, Agility(plan.experiment, corners_of(plan.plane)));
  std::vector<std::string> warnings;
  if (tally.failed > 0) {
    warnings.push_back(
        fmt::format("the integration failed for {} of {} pendulums at dt = {:g} s, and they are "
                    "NaN; use --dt {:g}",
                    tally.failed, tally.pendulums(), plan.experiment.dt, step));
  }
  if (percent(tally.drifted) > 1) {
    warnings.push_back(
        fmt::format("the energy or an arm's length drifted by over {:g} in {:.3g}% of the "
                    "pendulums at dt = {:g} s; use --dt {:g}",
                    drift_threshold, percent(tally.drifted), plan.experiment.dt, step));
  }
  return warnings;
}

}  // namespace chaosmap
