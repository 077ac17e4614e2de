#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <string>

#include "system/lagrangian/release.h"
#include "system/lagrangian/runner.h"
#include "system/lagrangian/trace.h"

namespace chaosmap::lagrangian {
namespace {

/// After a Release's inputs it takes each coordinate with its rate, and then the time.
tape::Program record_values(const Equations& equations, const std::vector<Series>& formulas,
                            bool with_multipliers) {
  tape::Function function(Precision::f64);
  Release point(equations, function);
  for (std::int32_t i = 0; i < equations.count; ++i) {
    point.coordinates[i].value = function.input();
    point.rates[i].value = function.input();
  }
  Evaluator evaluate = at_point(point.blank, point.coordinates, point.rates, function.input());
  for (const Series& formula : formulas) function.output(evaluate(formula).value);
  for (std::size_t i = equations.count; with_multipliers && i < equations.matrix.size(); ++i) {
    function.output(evaluate.unknowns()[i].value);
  }
  return function.program();
}

std::vector<Series> column_formulas(const Equations& equations) {
  std::vector<Series> formulas{Algebra::series_of(equations.algebra.time())};
  for (std::int32_t i = 0; i < 2 * equations.count; ++i) formulas.push_back(Algebra::series_of(i));
  formulas.insert(formulas.end(), equations.momenta.begin(), equations.momenta.end());
  formulas.push_back(equations.energy);
  formulas.insert(formulas.end(), equations.let.begin(), equations.let.end());
  return formulas;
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
        cells_(record_values(model.equations, column_formulas(model.equations), true)),
        points_(record_values(model.equations, model.equations.draw, false)) {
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
