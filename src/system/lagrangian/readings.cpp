#include "system/lagrangian/readings.h"

#include <cstdint>
#include <stdexcept>
#include <string>

#include "system/lagrangian/release.h"

namespace chaosmap::lagrangian {

tape::Program record_readings(const Equations& equations,
                              const std::function<std::vector<Real>(Evaluator&)>& read) {
  tape::Function function(Precision::f64);
  Release point(equations, function);
  for (std::int32_t i = 0; i < equations.count; ++i) {
    point.coordinates[i].value = function.input();
    point.rates[i].value = function.input();
  }
  Evaluator evaluate = at_point(point.blank, point.coordinates, point.rates, function.input());
  function.output(read(evaluate));
  return function.program();
}

Real reading_of(const Model& model, Evaluator& evaluate, std::string_view name) {
  using Kind = Meaning::Kind;
  const Equations& equations = model.equations;
  const auto [kind, index] = model.definition->meaning_of(name).value_or(Meaning{});
  switch (kind) {
    case Kind::time: return evaluate.atom(equations.algebra.time()).value;
    case Kind::coordinate: return evaluate.atom(index).value;
    case Kind::rate: return evaluate.atom(equations.algebra.rate(index)).value;
    case Kind::momentum: return evaluate(equations.momenta[index]).value;
    case Kind::energy: return evaluate(equations.energy).value;
    case Kind::let: return evaluate(equations.let[index]).value;
    case Kind::multiplier: return evaluate.unknowns()[equations.count + index].value;
    case Kind::pi:
    case Kind::parameter:
    case Kind::let_rate: break;
  }
  throw std::logic_error("no column is called " + std::string(name));
}

}  // namespace chaosmap::lagrangian
