#include "features/render/recolor.h"

#include "base/errors.h"
#include "command.h"
#include "console.h"
#include "progress_bar.h"
#include "signals.h"

namespace chaosmap::cli {
namespace {

class RecolorCommand final : public Command {
 public:
  Help help() const override {
    return {"recolor", "Make a new picture of stored values, without computing them again",
            "Examples:\n"
            "  chaosmap recolor poster.zarr --palette magma --color-range 1:20 -o poster.png\n"
            "  chaosmap recolor poster.zarr --size 1000 --annotate -o preview.png\n"
            "  chaosmap recolor map.npy --recipe map.png --palette gray -o gray.png"};
  }

  void declare(Flags& flags) override {
    flags.outputs_are_maps();
    flags.add_input("values", values_, "DIR.zarr|FILE.npy", "What render's --data wrote");
    flags.add_text("-o,--output", picture_, "FILE",
                   "The picture: .png, .tif, .jpg, .bmp, .tga, .svg or a .dzi pyramid");
    flags.add_input("--recipe", recipe_, "FILE",
                    "For a .npy file: the TOML file or PNG that made it");
    flags.add_switch("-q,--quiet", quiet_, "Print only warnings and errors");
    flags.add_settings(changes_, can_recolor, "the map's");
  }

  void run() override {
    if (!values_) throw BadInput("recolor needs values: name a .zarr store or a .npy file");
    if (!picture_) throw BadInput("recolor needs a picture to write: give -o FILE");
    Progress& progress = interruptible_progress();
    const BandSource source = open_source(*values_, recipe_, changes_.schema());

    std::optional<ProgressBar> bar;
    if (!quiet_) bar.emplace(progress, source.plan.samples());
    const std::vector<std::string> warnings = recolor(source, changes_, *picture_, progress);
    bar.reset();
    if (!quiet_) say("wrote     " + *picture_);
    warn(warnings);
  }

 private:
  Recipe changes_{double_pendulum_schema()};
  std::optional<std::string> values_, picture_, recipe_;
  bool quiet_ = false;
};

}  // namespace

std::unique_ptr<Command> recolor_command() { return std::make_unique<RecolorCommand>(); }

}  // namespace chaosmap::cli
