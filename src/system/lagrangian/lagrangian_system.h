// The System of a [system] table.
#pragma once

#include <memory>

#include "system/lagrangian/definition.h"
#include "system/lagrangian/given.h"
#include "system/system.h"

namespace chaosmap::lagrangian {

/// Goes into each system's identity. It must rise with any change to the bits that one gives.
inline constexpr int compiler_version = 1;

/// A parameter that is the same in all the scope's corners is compiled in. Throws BadInput for
/// values that go round in a circle, a coordinate with no inertia, a Lagrangian that is not
/// quadratic in its rates, equations that are too large, and a start that breaks a constraint.
std::shared_ptr<const System> make_system(std::shared_ptr<const Definition> definition,
                                          const Given& given, const Scope& scope);

}  // namespace chaosmap::lagrangian
