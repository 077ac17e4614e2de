#include "features/render/render.h"

#include <fmt/format.h>

#include "base/wording.h"
#include "command.h"
#include "compute/cluster/cluster.h"
#include "compute/cluster/launcher.h"
#include "compute/speed.h"
#include "console.h"
#include "features/render/verification_text.h"
#include "output/colors.h"
#include "output/fit.h"
#include "plan/closer.h"
#include "plan/cost.h"
#include "plan/precision.h"
#include "plan/view.h"
#include "progress_bar.h"
#include "recipe/toml.h"
#include "signals.h"

namespace chaosmap::cli {
namespace {

void say_window(const Recipe& recipe) {
  const auto typed = [&](std::string_view name) { return flag_text(name, recipe.text(name)); };
  const bool has_span = recipe.applies("span");
  say(fmt::format("window    {} {}", typed(has_span ? "center" : "x-range"),
                  typed(has_span ? "span" : "y-range")));
}

void announce(const MapPlan& plan, const Processor& processor, const StoreFiller* store) {
  say(fmt::format("{} map of {} x {} {}s to {:g} s, {}", plan.recipe.text("map"), plan.width(),
                  plan.height(), plan.start_noun(), plan.experiment.t_max,
                  method_of(plan.experiment)));
  say_how_cuda_stands(processor);
  if (const auto note = stretch_note(plan.recipe)) say(*note);
  if (store != nullptr && store->chunks_stored() > 0) {
    say(fmt::format("resuming: the store has {} of {} chunks", store->chunks_stored(),
                    store->chunks()));
  }
}

void summarize(const Render& render, const RenderReport& report, const Processor& processor) {
  const MapPlan& plan = render.plan();
  const auto& [tally, seconds] = report.computed;
  const auto percent = [all = static_cast<double>(tally.starts())](std::int64_t count) {
    return 100 * static_cast<double>(count) / all;
  };
  const auto steps = static_cast<double>(tally.steps);
  say("back end  " + processor.description());
  const MapKind map = plan.experiment.map;
  const bool has_event = traits_of(map).times_an_event;
  std::string fates =
      fmt::format("{:.2f}% {}", percent(tally.measured), has_event ? event_verb(plan) : "measured");
  if (has_event) fates += fmt::format(", {:.2f}% not yet", percent(tally.not_yet));
  if (has_event && map != MapKind::basin)
    fates += fmt::format(", {:.2f}% never", percent(tally.never));
  if (tally.forbidden > 0) fates += fmt::format(", {:.2f}% forbidden", percent(tally.forbidden));
  say(fmt::format("outcome   {}, {:.2f}% failed", fates, percent(tally.failed)));
  if (percent(tally.not_yet) > 90 && !plan.recipe.is_auto("t-max")) {
    say("          --t-max auto would follow them for longer, if that brings out detail");
  }
  const std::vector<std::string> names = label_names(plan);
  for (std::size_t i = 0; i < report.basin_sizes.size(); ++i) {
    say(fmt::format("{:<10}{:.2f}% {}", fmt::format("basin {}", i + 1),
                    percent(report.basin_sizes[i]), names[i]));
  }
  for (const std::string& line : verification_text(plan, report.verification, report.unconfirmed)) {
    say(line);
  }
  if (const std::optional<Reuse>& reuse = render.reuse()) {
    say(fmt::format("reuse     {:.2f}% of the samples were computed",
                    100 * reuse->share_computed()));
  }
  say(fmt::format("work      {} steps run, {} steps/s", tally.steps,
                  count_text(steps > 0 ? steps / seconds : 0)));
  say(fmt::format("time      {} computing, {} encoding", duration_text(seconds),
                  duration_text(report.encoding_seconds)));
}

void say_colors(MapPlan plan) {
  const ColorMap colors = resolve_colors(plan);
  const ColorScale& scale = colors.scale();
  if (const auto note = unused_palette_note(plan, colors)) say("colours   " + *note);
  if (is_fitted(plan.recipe) && !colors.shading().pair && scale.labels == 0) {
    say(fmt::format("colours   from {} to {}", scale.lo, scale.hi));
  }
}

class RenderCommand final : public Command {
 public:
  Help help() const override {
    return {"render", "Compute a map, and write its picture or its values",
            "Numbers may be written 2.5, 1e-3, -pi/2, 3pi/4 or 120deg.\n\n"
            "Examples:\n"
            "  chaosmap render --size 1920x1080 --span 4pi --samples 2 -o wall.png\n"
            "  chaosmap render --center 2.2,-1.1 --span 0.3 --annotate -o zoom.png\n"
            "  chaosmap render --recipe zoom.png --model rods --data rods.npy\n"
            "  chaosmap render --recipe zoom.png --zoom 10 --seek --t-max auto -o closer.png\n"
            "  chaosmap render --refine -o true.png\n"
            "  chaosmap render --theta 2 --x l2 --x-range 0.1:10 --x-scale log -o lengths.png\n"
            "  chaosmap render --system chain-3 --set l3=0.5 --annotate -o triple.png\n"
            "  chaosmap render --size 28000 --data poster.zarr -o poster.png\n"
            "  chaosmap render --reuse poster.zarr --t-max 60 --precision f32 -o longer.png"};
  }

  void declare(Flags& flags) override {
    flags.outputs_are_maps();
    flags.add_text("-o,--output", picture_, "FILE",
                   "The picture: .png, .tif, .jpg, .bmp, .tga, .svg or a .dzi pyramid [<map>.png, "
                   "unless --data is given]");
    flags.add_text(
        "--data", data_, "FILE.npy|FILE.csv|FILE.tif|DIR.zarr",
        "The values: for NumPy, as a table, as floats for a compositor, or in a store from which "
        "the same command resumes");
    flags.add_text("--mask", mask_, "FILE.npy",
                   "With --verify or --refine: true for each value that was confirmed");
    flags.add_input("--reuse", reuse_, "DIR.zarr",
                    "Take this store's map to a later --t-max, computing only what it leaves open");
    flags.add_text("--pixel", move_.pixel, "X,Y",
                   "Centre the window on this pixel of the recipe's map, from 0,0 at its top left");
    flags.add_text("--zoom", move_.zoom, "FACTOR",
                   "Make the window so many times narrower; under 1 widens it");
    flags.add_switch("--seek", move_.seeks,
                     "Then move it to the nearest saddle or eye, or else to stripes");
    flags.add_switch("-q,--quiet", quiet_, "Print only warnings and errors");
    flags.add_recipe(recipe_);
    flags.take_recipe_of(reuse_);
    flags.keep_loaded_recipe(loaded_);
    flags.add_processor(processor_);
  }

  void run() override {
    if (reuse_) recipe_ = recipe_to_reuse(*reuse_, recipe_);
    if (!picture_ && !data_) picture_ = recipe_.text("map") + ".png";
    Progress& progress = interruptible_progress();
    const Moved closer = moved(recipe_, loaded_.value_or(recipe_), move_, progress);
    recipe_ = closer.recipe;
    // Under mpirun, the first rank runs as a lone process would, and the others are its back ends.
    cluster_ =
        Cluster::join(fmt::format("{} {} {} {}", format_recipe(recipe_), picture_.value_or(""),
                                  data_.value_or(""), mask_.value_or("")));
    warn(launch_warnings(cluster_ ? cluster_->local_rank() : LocalRank()));
    if (cluster_ && !cluster_->leads()) {
      cluster_->serve(recipe_, processor_, progress);
      return;
    }

    warn(closer.warnings);
    if (!quiet_ && move_.seeks) say("seek      " + closer.note);
    if (!quiet_ && (move_.pixel || move_.zoom || move_.seeks)) say_window(recipe_);

    Render render(recipe_, {picture_, data_, mask_}, reuse_);
    const Processor processor =
        cluster_ ? cluster_->gather_backends(processor_, render.plan())
                 : processor_for(processor_, [&] { return cost_of_map(render.plan()); }, quiet_);
    const StoreFiller* const store = render.prepare(processor, progress);
    if (!quiet_) announce(render.plan(), processor, store);
    warn(render.plan().warnings);

    std::optional<ProgressBar> bar(std::in_place, progress, render.starts_to_run(), quiet_,
                                   chief_cost(cost_factors(render.plan())));
    const RenderReport report = render.run(processor, progress);
    bar.reset();

    if (!quiet_) {
      summarize(render, report, processor);
      if (picture_) say_colors(render.plan());
      for (const auto& path : {picture_, data_, mask_}) {
        if (path) say("wrote     " + *path);
      }
    }
    warn(report.warnings);
  }

 private:
  std::unique_ptr<Cluster> cluster_;
  Recipe recipe_{double_pendulum_schema()};
  std::optional<Recipe> loaded_;
  Move move_;
  ProcessorOptions processor_;
  std::optional<std::string> picture_, data_, mask_, reuse_;
  bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> render_command() { return std::make_unique<RenderCommand>(); }

}  // namespace chaosmap::cli
