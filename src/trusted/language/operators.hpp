// The built-in functions of the rules language: SMT-LIB's, and a few for sets, numbers and texts.
#pragma once

#include <map>
#include <string>

#include "trusted/language/value.hpp"

namespace winproof {

using Operator = Value (*)(Terms& terms, const Values& arguments);

const std::map<std::string, Operator>& operators();

// `a` where `test` holds, and otherwise `b`.
Value choose_value(Terms& terms, Term test, const Value& a, const Value& b);

}  // namespace winproof
