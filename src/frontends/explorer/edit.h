// What a control does to a recipe.
#pragma once

#include "frontends/explorer/address.h"

namespace chaosmap::explorer {

/// Lays `changes` over the recipe. A control changes one setting at a time, so this adds what a
/// command line would have had to give with it: a range for a new axis, a value for the quantity
/// that leaves one, a range that a log scale can take, and another map's own colour range.
Recipe edited(Recipe recipe, Recipe changes);

/// The built-in system's text has only absolute angles and rates, so this puts those in place of
/// relative ones. The middle of the window remains the same start, and so does the clicked one if
/// the relative quantity is an axis.
Address in_terms_of_text(Address address);

/// Whether `next` is a text that still has the quantities on the address's axes.
bool is_edit_of(const SystemSource& next, const Address& address);

/// An edit keeps the window, the start and every setting that it can. Any other system begins with
/// its own settings.
Address with_system(const Address& address, SharedSource next);

/// With a t-max and colours that follow the view, unless the recipe has its own.
Recipe followed(Recipe recipe);

}  // namespace chaosmap::explorer
