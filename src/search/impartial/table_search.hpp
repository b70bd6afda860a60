// Finds what the kernel's rule for nim values needs: a sparse space, and a period.
#pragma once

#include "emit/certificate_writer.hpp"
#include "trusted/check/budget.hpp"
#include "trusted/kernel/heaps/nim_values.hpp"

namespace winproof {

struct FoundTable {
  NimTable table;
  NimEvidence evidence;

  void write(CertificateWriter& writer) const;
};

// A table that decides heaps up to `largest`. It ends early if a period covers the rest.
FoundTable table_up_to(const HeapRules& rules, Word largest, const Budget& budget);

// The labels of Wythoff's game, wherever the smaller heap is at most `largest`.
FoundTable wythoff_partner_table(const HeapRules& rules, Word largest);

enum class Patience : std::uint8_t { WhileItIsCheap, UntilStopped };

// A table with a period. Throws LimitReached, saying how far it got, if none is proved.
FoundTable periodic_table(const HeapRules& rules, Patience patience, const Budget& budget);

}  // namespace winproof
