// Manual pages and shell completion, made from the same data as --help.
#pragma once

#include <string>
#include <vector>

#include "trusted/check/arguments.hpp"

namespace winproof::report {

// `program` is how the user calls it, such as "winproof solve".
std::string command_man_page(const std::string& program, const Usage& usage);
std::string overview_man_page(const std::vector<Usage>& commands);

std::string bash_completion(const std::vector<Usage>& commands, const Usage& checker,
                            const std::vector<std::string>& results);

}  // namespace winproof::report
