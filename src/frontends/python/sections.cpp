#include "frontends/python/bindings.h"

namespace chaosmap::python {

void bind_sections(const nb::module_& /*module*/) {}

}  // namespace chaosmap::python
