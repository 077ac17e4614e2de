#include "command.h"

std::unique_ptr<chaosmap::cli::Command> chaosmap::cli::stats_command() { return nullptr; }
