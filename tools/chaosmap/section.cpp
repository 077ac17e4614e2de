#include "command.h"

std::unique_ptr<chaosmap::cli::Command> chaosmap::cli::section_command() { return nullptr; }
