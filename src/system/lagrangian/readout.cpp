#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>

#include "system/lagrangian/readings.h"
#include "system/lagrangian/release.h"
#include "system/lagrangian/runner.h"
#include "system/lagrangian/trace.h"

namespace chaosmap::lagrangian {
namespace {

tape::Program record_columns(const Model& model, const std::vector<std::string>& names) {
  return record_readings(model.equations, [&](Evaluator& evaluate) {
    std::vector<Real> cells;
    cells.reserve(names.size());
    for (const std::string& name : names) cells.push_back(reading_of(model, evaluate, name));
    return cells;
  });
}

tape::Program record_points(const Equations& equations) {
  return record_readings(equations, [&](Evaluator& evaluate) {
    std::vector<Real> parts;
    for (const Number& part : evaluate(equations.draw)) parts.push_back(part.value);
    return parts;
  });
}

std::vector<std::string> column_names(const SystemTable& table) {
  std::vector<std::string> names{"t"};
  for (const std::string& name : table.coordinates) names.push_back(name);
  for (const std::string& name : table.coordinates) names.push_back(name + "_dot");
  for (const std::string& name : table.coordinates) names.push_back("p_" + name);
  names.emplace_back("energy");
  for (const auto& [name, formula] : table.let) names.push_back(name);
  for (std::size_t i = 1; i <= table.constraints.size(); ++i) {
    names.push_back(fmt::format("lambda{}", i));
  }
  return names;
}

bool is_singular(const Equations& equations, const Runner::Words& start) {
  tape::Function function(Precision::f64);
  const Release point(equations, function);
  Evaluator evaluate = at_point(point.blank, point.coordinates, point.rates, Real(0));
  for (const Number& unknown : evaluate.unknowns()) function.output(unknown.value);
  return !std::ranges::all_of(Runner(function.program()).run_one(start),
                              [](double x) { return std::isfinite(x); });
}

class CompiledReadout final : public Readout {
 public:
  CompiledReadout(const Model& model, const Start& values)
      : names_(column_names(model.definition->table)),
        start_(release_inputs(model.equations, values)),
        cells_(record_columns(model, names_)),
        points_(record_points(model.equations)) {
    const Equations& equations = model.equations;
    columns.assign(names_.begin(), names_.end());
    const std::vector<Coordinate> first = first_coordinates(equations, values);
    for (std::int32_t i = 0; i < 2 * equations.count; ++i) {
      const bool is_rate = i >= equations.count;
      const std::int32_t own = i % equations.count;
      start.push_back({columns[1 + i], is_rate ? first[own].rate : first[own].value,
                       equations.values[i] || (is_rate && (equations.given.is_momentum[own] ||
                                                           equations.given.solved))});
    }
    for (std::int32_t i = 0; i < equations.count; ++i) {
      const std::int32_t other = i == 0 ? 2 : 1;  // The column of the first other coordinate.
      surfaces.push_back(equations.count == 1 ? Surface{columns[1], "t", columns[2]}
                                              : Surface{columns[1 + i], columns[other],
                                                        columns[other + 2 * equations.count]});
    }
    if (!equations.draw.empty()) linkage.masses.assign(equations.draw.size() / 2 - 1, 1);
    linkage.tip = "the last point";
    if (is_singular(equations, start_)) {
      warning =
          "the equations are singular at this start, so no step will do; choose another with --set";
    }
  }

  std::vector<double> cells(const Moment& moment) const override {
    return cells_.run_one(inputs_at(moment.own, moment.t));
  }

  std::vector<Point> joints(std::span<const Coordinate> coordinates, double t) const override {
    const Runner::Words words = points_.run_one(inputs_at(coordinates, t));
    std::vector<Point> points;
    for (std::size_t i = 0; i < words.size(); i += 2) points.push_back({words[i], words[i + 1]});
    return points;
  }

 private:
  Runner::Words inputs_at(std::span<const Coordinate> coordinates, double t) const {
    Runner::Words words = start_;
    for (const Coordinate& q : coordinates) words.insert(words.end(), {q.value, q.rate});
    words.push_back(t);
    return words;
  }

  std::vector<std::string> names_;
  Runner::Words start_;
  Runner cells_, points_;
};

}  // namespace

std::unique_ptr<Readout> make_readout(const Model& model, const Start& start) {
  return std::make_unique<CompiledReadout>(model, start);
}

}  // namespace chaosmap::lagrangian
