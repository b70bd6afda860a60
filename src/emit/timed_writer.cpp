#include "emit/timed_writer.hpp"

namespace winproof {

void write_timed_strategy(const TimedStrategy& strategy, CertificateWriter& writer) {
  Packer& out = writer.begin_theorem(Record::TimedZones);
  out.number(index_of(strategy.player));
  out.number(strategy.nodes.size() - 1);
  for (std::size_t number = 1; number < strategy.nodes.size(); ++number) {
    const auto& [own, branches] = strategy.nodes[number];
    out.number(own ? 0 : branches.size());
    for (const auto& [cell, next] : branches) {
      out.number(cell);
      out.number(next == 0 ? 0 : number - next);
    }
  }
  out.number(strategy.roots.size());
  for (const auto& [position, node] : strategy.roots) {
    out.bits(position);
    out.number(node);
  }
}

}  // namespace winproof
