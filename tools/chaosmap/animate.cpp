#include <fmt/format.h>

#include "base/errors.h"
#include "base/stopwatch.h"
#include "base/wording.h"
#include "command.h"
#include "compute/speed.h"
#include "console.h"
#include "features/animate/film.h"
#include "features/animate/follower.h"
#include "features/animate/frame_folder.h"
#include "features/animate/frame_sink.h"
#include "features/animate/script.h"
#include "features/animate/stops.h"
#include "output/inputs.h"
#include "progress_bar.h"
#include "recipe/text.h"
#include "signals.h"

namespace chaosmap::cli {
namespace {

void announce(const FilmInfo& film, std::int64_t missing, const Processor& processor) {
  say(fmt::format("{}: {} frames of {} x {}", film.summary, film.frames, film.size.width,
                  film.size.height));
  say_how_cuda_stands(processor);
  if (missing < film.frames) {
    say(fmt::format("resuming: the folder has {} of them", film.frames - missing));
  }
}

/// The pilots of a deep film take a while, before there is any progress to show.
void announce_pilots(const FilmInfo& film) {
  if (!film.recipe_of) return;
  const Recipe last = film.recipe_of(film.frames - 1);
  if (measures_levels(last) || last.is_auto("t-max")) {
    say("trying a few starts along the way, for the colours or t-max to follow");
  }
}

void say_time(const std::optional<Tally>& integration, double seconds) {
  if (!integration || integration->steps == 0) {
    say("time      " + duration_text(seconds));
    return;
  }
  const double computing = integration->kernel_seconds;
  say(fmt::format("work      {} steps run, {} steps/s", integration->steps,
                  count_text(static_cast<double>(integration->steps) / computing)));
  say(fmt::format("time      {} computing, {} colouring and encoding", duration_text(computing),
                  duration_text(seconds - computing)));
}

class AnimateCommand final : public Command {
 public:
  Help help() const override {
    return {"animate",
            "Make a film: a zoom, a tour, a sweep, a map as time runs, or swinging pendulums",
            "Examples:\n"
            "  chaosmap animate zoom --to 2.17006,-1.10528 --size 1280x720 --span 4pi\n"
            "  chaosmap animate tour flip.png 'center=2.27,-1 span=0.06' --color-range fit\n"
            "  chaosmap animate sweep --vary m2 --from 0.1 --to 10 --scale log -o masses.webm\n"
            "  chaosmap animate time --annotate -o frames/\n"
            "  chaosmap animate evolve --grid 24\n"
            "  chaosmap animate swing --theta 120deg --t-max 12 --size 480 -o swing.gif\n"
            "  chaosmap animate swing --recipe flip.png --pixel 200,300"};
  }

  void declare(Flags& flags) override {
    flags.add_text("film", options_.kind, "zoom|tour|evolve|sweep|time|swing",
                   "zoom: close in on a point of the map\n"
                   "tour: fly through the views of several recipes\n"
                   "sweep: change one setting\n"
                   "time: a flip or divergence map fills in\n"
                   "evolve: each pixel is coloured by its two angles as time runs\n"
                   "swing: one pendulum, among its neighbours");
    flags.add_texts(
        "stops", stops_, "[STOP...]",
        "For a tour: chaosmap PNGs, TOML files or stores, names of presets, or settings "
        "in quotes such as 'center=2.2,-1.1 span=0.01'; flags override them all");
    flags.add_text("-o,--output", output_, "FILE|DIR/",
                   "A video (.mp4, .webm or .gif; needs ffmpeg), or a folder of numbered PNGs "
                   "from which the same command resumes [<film>.mp4]");
    flags.add_text("--frames", options_.frames, "N",
                   fmt::format("How many, from 2 to {} [{}; for evolve and swing, as many as "
                               "real time takes]",
                               max_frames, usual::frames));
    flags.add_text("--duration", options_.duration, "NUMBER",
                   "The film's length in s, instead of --frames [tour: as long as its way needs]");
    flags.add_text("--fps", options_.fps, "NUMBER",
                   fmt::format("Frames a second [{}]", usual::fps));
    flags.add_switch("-q,--quiet", quiet_, "Print only warnings and errors");
    flags.add_recipe(recipe_);
    flags.take_recipes([this](const Recipe& base) { return read_stops(base); }, options_.stops);
    declare_films(flags);
    flags.add_processor(processor_);
  }

  void run() override {
    Progress& progress = interruptible_progress();
    const double fps = fps_of(options_);
    if (output_ && has_first_rules(*output_)) recipe_.keep_first_rules();
    const auto film = make_film(recipe_, options_);
    const std::string kind = normalized(options_.kind.value_or(""));

    const std::string output = output_.value_or(kind + ".mp4");
    check_frame_sink(output, film->info(), fps);
    if (!quiet_) announce_pilots(film->info());
    film->validate(progress);
    const auto cost = [&] {
      const FilmInfo& info = film->info();
      const int maps = kind == "time" ? 1 : info.frames;
      return cost_of_map(draft_plan(info.recipe_of(info.frames - 1))) * maps;
    };
    const Processor processor =
        processor_for(kind == "swing" || kind == "evolve" ? preferring_cpu(processor_) : processor_,
                      cost, quiet_);
    const auto sink = open_frame_sink(output, film->info(), fps);
    const std::vector<int> missing = sink->missing();
    if (!quiet_) announce(film->info(), std::ssize(missing), processor);
    warn(film->info().warnings);

    const Stopwatch stopwatch;
    std::optional<ProgressBar> bar(std::in_place, progress, film->work(missing), quiet_,
                                   film->info().chief_cost);
    try {
      render_film(*film, *sink, processor, progress);
    } catch (const Interrupted& interrupted) {
      if (!options_.data) throw;
      throw Interrupted(fmt::format("{}; {} keeps the maps so far for the same command",
                                    interrupted.resume_note(), quote(*options_.data)));
    }
    bar.reset();

    if (!quiet_) {
      say("back end  " + processor.description());
      say_time(film->integration(), stopwatch.seconds());
      say("wrote     " + output);
    }
    warn(film->accuracy_warnings());
  }

 private:
  std::vector<Recipe> read_stops(const Recipe& base) const {
    std::vector<Recipe> recipes;
    for (const std::string& stop : stops_) {
      if (normalized(options_.kind.value_or("")) != "tour") {
        throw BadInput(fmt::format(
            "unexpected argument {}; only a tour has stops, so give a file to --recipe, and each "
            "of a system's values to its own --set",
            quote(stop)));
      }
      if (output_) check_not_input({"output", *output_}, stop);
      if (options_.data) check_not_input({"data", *options_.data}, stop);
      recipes.push_back(read_stop(stop, base));
    }
    return recipes;
  }

  void declare_films(Flags& flags) {
    flags.begin_group("Zoom, sweep and time");
    flags.add_text("--to", options_.to, "X,Y|NUMBER",
                   "zoom: the point, in the axes' units [the middle of a given window]\n"
                   "sweep: the setting's last value");
    flags.add_text(
        "--factor", options_.factor, "NUMBER",
        fmt::format("zoom: the first window's width over the last's; below 1 zooms out [{}]",
                    usual::factor));
    flags.add_setting_name("--vary", options_.vary, can_be_swept,
                           "sweep: any setting that takes a NUMBER, or a name that --set takes");
    flags.add_text("--from", options_.from, "NUMBER",
                   "sweep: the setting's first value [its own]\n"
                   "time: the first frame's time, in s [about that of the first events]");
    flags.add_text("--scale", options_.scale, "linear|log",
                   "Equal steps or equal ratios between frames [sweep: linear; time: log]");
    flags.begin_group("Zoom and tour");
    flags.add_switch("--ease", options_.ease, "Start and stop gently [zoom: off; tour: on]");
    flags.add_text(
        "--hold", options_.hold, "NUMBER",
        fmt::format("How long to rest at each stop, in s [zoom: 0; tour: {}]", usual::tour_hold));
    flags.add_switch("--share", options_.share,
                     "Cut the frames from a few larger maps, which is far quicker for a slow film "
                     "[zoom: off; tour: on]");
    flags.add_text("--data", options_.data, "DIR/",
                   "Keep the maps in this folder, to resume the film or change its colours without "
                   "computing them again; for a sweep too");
    flags.begin_group("Evolve");
    flags.add_text("--grid", options_.grid, "N",
                   fmt::format("Begin with small pendulums, up to {} across, that dissolve into "
                               "the pixels [0]",
                               max_grid));
    flags.begin_group("Swing");
    flags.add_text("--pixel", options_.pixel, "X,Y",
                   "Start from this pixel of the map, counted from 0,0 at its top left");
    flags.add_text("--neighbours,--neighbors", options_.neighbours, "N",
                   fmt::format("Up to {} more pendulums, epsilon apart in {} [{}]", max_neighbours,
                               recipe_.schema()->quantity(0).name, usual::neighbours));
    flags.add_text("--trail", options_.trail, "NUMBER",
                   fmt::format("How long a tip's path lasts, in s [{}]", usual::trail));
    flags.add_text("--frame-size", options_.frame_size, "N|WxH",
                   "In pixels, where size is that of the pixel's map [size]");
  }

  Recipe recipe_{double_pendulum_schema()};
  FilmOptions options_;
  ProcessorOptions processor_;
  std::optional<std::string> output_;
  std::vector<std::string> stops_;
  bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> animate_command() { return std::make_unique<AnimateCommand>(); }

}  // namespace chaosmap::cli
