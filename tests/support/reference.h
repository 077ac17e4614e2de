// The true values in tests/reference.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "integrate/experiment.h"
#include "integrate/starts.h"
#include "support/scratch.h"

#include "systems/double_pendulum/config.h"

namespace chaosmap::test {

struct Row {
  std::map<std::string, std::string> cells;

  double operator[](const std::string& column) const { return std::stod(cells.at(column)); }

  PhasePoint start() const {
    const Row& row = *this;
    return {row["theta"], row["theta"] + row["phi"], row["alpha"], row["alpha"] + row["beta"]};
  }

  Coefficients lagrangian() const {
    const Row& row = *this;
    return coefficients_of(cells.at("model") == "rods" ? Model::rods : Model::point,
                           {row["m1"], row["m2"], row["l1"], row["l2"], row["g"]});
  }
};

inline std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream(text);
  for (std::string part; std::getline(stream, part, separator);) {
    if (part.ends_with('\r')) part.pop_back();
    parts.push_back(part);
  }
  return parts;
}

inline std::vector<Row> parse_csv(const std::string& text) {
  const std::vector<std::string> lines = split(text, '\n');
  const std::vector<std::string> columns = split(lines.at(0), ',');
  std::vector<Row> rows(lines.size() - 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::vector<std::string> cells = split(lines[i + 1], ',');
    for (std::size_t j = 0; j < cells.size(); ++j) rows[i].cells[columns.at(j)] = cells[j];
  }
  return rows;
}

inline std::vector<Row> reference(const std::string& name) {
  const char* const moved = std::getenv("CHAOSMAP_SOURCE_DIR");  // If built on another machine.
  const std::filesystem::path source = moved != nullptr ? moved : CHAOSMAP_SOURCE_DIR;
  return parse_csv(contents(source / "tests/reference" / name));
}

}  // namespace chaosmap::test
