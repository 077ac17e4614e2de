#include "frontends/explorer/address.h"

#include <utility>

namespace chaosmap::explorer {

Fields Address::fields() const {
  Fields all = fields_of(recipe, system->base);
  if (start) all.emplace_back("start", *start);
  if (!system->field.empty()) all.emplace_back("system", system->field);
  return all;
}

Address read_address(Query query, Systems& systems) {
  const std::optional<std::string> field = query.take_if_there("system");
  std::optional<std::string> start = query.take_if_there("start");
  SharedSource system = field ? systems.named(*field) : systems.first();
  Recipe recipe = query.take_recipe(system->base.schema());
  // Addresses were released without the field, and those have only the defaults beneath them.
  if (field && recipe.schema()->table() != nullptr) {
    const Recipe given = std::exchange(recipe, system->base);
    recipe.override_with(given);
  }
  return {std::move(system), std::move(recipe), std::move(start)};
}

Address faithful_address_of(const Recipe& recipe, Systems& systems, Planner& planner,
                            const Wanted& wanted) {
  Address address =
      read_address(Query(Address{systems.of(*recipe.schema()), recipe}.fields()), systems);
  const std::shared_ptr<const ResolvedView> afresh = planner.resolve(address.recipe, wanted);
  for (const Setting& setting : recipe.settings()) {
    const std::optional<std::string> then = recipe.resolved(setting.name);
    if (then && then != afresh->plan.recipe.resolved(setting.name)) {
      address.recipe = address.recipe.with(setting.name, *then);
    }
  }
  return address;
}

}  // namespace chaosmap::explorer
