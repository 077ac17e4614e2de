#pragma once

#include <optional>
#include <string>
#include <vector>

namespace chaosmap {

/// A recipe's [system] table as it was written, with every list in the file's order. Numbers are
/// text too, so that no digit is lost.
struct SystemTable {
  struct Entry {
    std::string name, formula;

    bool operator==(const Entry&) const = default;
  };
  struct DrawnPoint {
    std::string x, y;

    bool operator==(const DrawnPoint&) const = default;
  };

  std::string name;
  std::vector<std::string> coordinates, angles;
  std::vector<Entry> parameters, let;
  std::string lagrangian;
  std::optional<std::string> dissipation;
  std::vector<Entry> forces;
  std::vector<std::string> constraints;
  std::vector<Entry> events;  ///< The formula is the `when`.
  std::optional<std::string> period;
  std::vector<DrawnPoint> draw;

  bool operator==(const SystemTable&) const = default;
};

}  // namespace chaosmap
