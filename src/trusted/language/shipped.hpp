// The rules files and proof scripts that are compiled into the programs.
#pragma once

#include <map>
#include <string_view>

namespace winproof {

// From a path such as "proofs/no-draw.proof" to the file's text.
const std::map<std::string_view, std::string_view>& shipped_files();

}  // namespace winproof
