#include "emit/cited_writer.hpp"

#include <algorithm>

#include "trusted/check/cited_record.hpp"

namespace winproof {

Packer& begin_cited_strategy(CertificateWriter& writer, std::span<const std::size_t> lemmas,
                             const Goals& roots) {
  const auto theorems =
      std::ranges::count_if(roots, [](const PositionSet& set) { return set.size() > 0; });
  Packer& out = writer.begin_theorem(Record::CitingStrategy, static_cast<std::size_t>(theorems));
  out.use_format_2();
  out.number(lemmas.size());
  for (const std::size_t lemma : lemmas) out.number(lemma);
  for (const PositionSet& set : roots) {
    out.number(set.size());
    for (std::size_t i = 0; i < set.size(); ++i) out.bits(set.position_width(), set.row(i));
  }
  return out;
}

void pack_reason(Packer& out, std::size_t lemma_count, const Reason& reason) {
  switch (reason.kind) {
    case Reason::Kind::Wait: return out.number(wait_code);
    case Reason::Kind::Rules: return out.number(rules_code);
    case Reason::Kind::Cite: return out.number(first_lemma_code + reason.index);
    case Reason::Kind::Play: return out.number(first_lemma_code + lemma_count + reason.index);
  }
}

}  // namespace winproof
