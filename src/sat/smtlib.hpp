// Queries in SMT-LIB, over bit-vectors. This shares nothing with the kernel's bit-blasting, so an
// SMT solver gives a second opinion on it.
#pragma once

#include <string>

#include "trusted/kernel/core/cnf.hpp"

namespace winproof {

struct SmtText {
  std::string commands;  // declarations, definitions and assertions, without (check-sat)
  TermMap<std::string> symbols;
};

// Terms of width 1 have the sort Bool. Win and Connected atoms are free constants.
SmtText smt_text(const Query& query);

// A whole file for any solver's command line.
std::string smt_file(const Query& query);

}  // namespace winproof
