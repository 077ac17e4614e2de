#include "frontends/python/bindings.h"

namespace chaosmap::python {

void bind_fractions(const nb::module_& /*module*/) {}

}  // namespace chaosmap::python
