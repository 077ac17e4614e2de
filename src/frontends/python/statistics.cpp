#include "frontends/python/bindings.h"

namespace chaosmap::python {

void bind_statistics(const nb::module_& /*module*/) {}

}  // namespace chaosmap::python
