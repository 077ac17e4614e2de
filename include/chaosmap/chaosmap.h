// chaosmap's public interface. It needs only C++20's standard library.
//
// Bad input throws std::invalid_argument with the command line's message, and a failure of the
// machine some other std::exception. Any threads may call any of this at once.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <vector>

#pragma GCC visibility push(default)

namespace chaosmap {

/// The command line's flags and their text, as in {{"size", "512"}, {"x-range", "0:pi"}}: the
/// settings, and `system`, `recipe`, `backend`, `devices`, `threads` and `isa`. For a system,
/// {"set.NAME", "VALUE"} stands for `--set NAME=VALUE`.
using Settings = std::map<std::string, std::string>;

/// Settings that have a value for each pendulum. All must be equally long. A system's names may be
/// given with or without "set.".
using Arrays = std::map<std::string, std::vector<double>>;

/// Thrown by work that its stop token has ended.
class Stopped : public std::runtime_error {
 public:
  Stopped() : std::runtime_error("stopped") {}
};

/// A map in memory. It never changes, and copies are cheap.
class Map {
 public:
  /// In samples. Row 0 is the top.
  int width() const;
  int height() const;

  /// For a state map, the name of each of a sample's values. Otherwise it is empty.
  std::vector<std::string> channels() const;

  /// +inf means no event by t-max, and NaN a failed integration or a forbidden start. Throws
  /// std::out_of_range.
  double at(int row, int column) const;
  double at(int row, int column, int channel) const;
  /// A copy of them all, row by row, with the channels of a sample side by side.
  std::vector<double> values() const;

  /// For each sample, whether a finer integration agrees. Empty without `verify` or `refine`.
  std::vector<bool> confirmed() const;

  /// For an outcome or basin map, what each label stands for: element 0 is label 1. Otherwise it is
  /// empty.
  std::vector<std::string> outcomes() const;

  /// The centre of each column, and of each row.
  std::vector<double> x() const;
  std::vector<double> y() const;

  /// As TOML, with what each `auto` became. The setting `recipe` takes this, or a path.
  std::string recipe() const;
  std::vector<std::string> warnings() const;

  /// Writes a picture, a .npy or .csv file or a .zarr store, just as `chaosmap render` would.
  void save(const std::filesystem::path& path, const std::stop_token& stop = {}) const;

 private:
  struct Held;

  explicit Map(std::shared_ptr<const Held> held);
  friend Map render(const Settings& settings, const std::stop_token& stop);
  friend Map load(const std::filesystem::path& store, const std::stop_token& stop);

  std::shared_ptr<const Held> held_;
};

Map render(const Settings& settings, const std::stop_token& stop = {});
Map load(const std::filesystem::path& store, const std::stop_token& stop = {});

/// The names in the gallery. The setting `system` takes one of them, a path, or lines of TOML.
std::vector<std::string> systems();

struct Evaluation {
  std::vector<double> values;   ///< A state map has all the values of a start side by side.
  std::vector<bool> confirmed;  ///< Empty without `verify` or `refine`.
  std::vector<std::string> warnings;
};

/// What a map would hold for each of these pendulums. Any setting that could be an axis may be an
/// array, and the settings of the view are ignored.
Evaluation evaluate(const Settings& settings, const Arrays& arrays,
                    const std::stop_token& stop = {});

}  // namespace chaosmap

#pragma GCC visibility pop
