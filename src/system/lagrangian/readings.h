// Formulas of a state, worked out on the host in f64.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "system/lagrangian/model.h"

namespace chaosmap::lagrangian {

/// After a Release's inputs the program takes each coordinate with its rate, and then the time. Its
/// outputs are what `read` gives for an evaluator at that state.
tape::Program record_readings(const Equations& equations,
                              const std::function<std::vector<Real>(Evaluator&)>& read);

/// The name must be one that a trace's table could have.
Real reading_of(const Model& model, Evaluator& evaluate, std::string_view name);

}  // namespace chaosmap::lagrangian
