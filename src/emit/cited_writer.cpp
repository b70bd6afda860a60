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

void pack_reasons(Packer& out, std::span<const Citation> citations, const Reasons& reasons) {
  std::span<const Word> values = reasons.values;
  for (const auto [kind, index] : reasons.each) {
    switch (kind) {
      case Reason::Kind::Wait: out.number(wait_code); break;
      case Reason::Kind::Rules: out.number(rules_code); break;
      case Reason::Kind::Play: out.number(first_lemma_code + citations.size() + index); break;
      case Reason::Kind::Cite:
        out.number(first_lemma_code + index);
        out.bits(citations[index].value_width(), values);
        values = values.subspan(words_for(citations[index].value_width()));
    }
  }
}

}  // namespace winproof
