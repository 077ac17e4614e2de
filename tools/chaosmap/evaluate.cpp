#include "command.h"

std::unique_ptr<chaosmap::cli::Command> chaosmap::cli::evaluate_command() { return nullptr; }
