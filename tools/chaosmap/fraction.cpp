#include "command.h"

std::unique_ptr<chaosmap::cli::Command> chaosmap::cli::fraction_command() { return nullptr; }
