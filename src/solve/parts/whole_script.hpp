// A script with its imports written out, so that a work folder needs no other file.
#pragma once

#include "trusted/language/script.hpp"

namespace winproof::parts {

// Without comments or layout, so two scripts that differ only in those give the same text.
std::string whole_script(const ScriptText& script, const Ruleset& ruleset);

}  // namespace winproof::parts
