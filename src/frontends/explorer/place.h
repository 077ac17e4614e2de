// Places, as people name them and paste them.
#pragma once

#include <optional>
#include <string>
#include <variant>

#include "frontends/explorer/address.h"

namespace chaosmap::explorer {

/// Where `text` leads from `here`. It is a name of a preset or of a system; "x, y" or "x, y, span";
/// a command or its flags; an address or a URL; or the text of a recipe. Settings of the window
/// alone are laid over `here`, and all else takes its place. A recipe's text comes back as a
/// Recipe, since it may say what each `auto` became. Throws BadInput.
std::variant<Address, Recipe> read_place(const std::string& text, const Address& here,
                                         Systems& systems);

/// The recipe in a file or a text. One with no [system] table is for the system of `here` if its
/// settings suit that, and otherwise for the one that is built in. Throws BadInput.
Recipe read_any_recipe(std::string_view bytes, const std::string& origin, const SystemSource& here);

/// The recipe's window, in a short text that `read_place` takes.
std::string place_text(const Recipe& recipe);

}  // namespace chaosmap::explorer
