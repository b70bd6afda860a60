// From the words of a command line to Arguments. Only command_line.cpp includes CLI11.
#pragma once

#include <string>
#include <vector>

#include "trusted/check/arguments.hpp"

namespace winproof {

// `program` is how the user calls it, such as "winproof solve". The options "help" and "version"
// come alone or with "json": beside an operand, their exit status 0 would pass for a verdict.
Arguments parse_arguments(const std::string& program, const Usage& usage,
                          std::vector<std::string> words);

std::string help_text(const std::string& program, const Usage& usage);

}  // namespace winproof
