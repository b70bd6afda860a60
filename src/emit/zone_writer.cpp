#include "emit/zone_writer.hpp"

namespace winproof {
namespace {

void pack_zone_line(Packer& out, std::size_t number, const ZoneLine& line) {
  using Rule = ZoneLine::Rule;
  const bool branch = line.rule == Rule::Branch;
  out.number(static_cast<std::uint64_t>(line.rule));
  out.number(branch ? line.premises.size() : line.first);
  if (line.rule == Rule::Path || line.rule == Rule::Capture) out.number(line.second);
  for (const auto& [premise, key] : line.premises) {
    out.number(number - 1 - premise);
    if (branch) out.number(key);
  }
  if (branch) out.number(line.kills.size());
  for (const auto& [victim, killer] : line.kills) {
    out.number(victim);
    out.number(killer);
  }
  out.number(line.owned.size());
  for (const Graph::Vertex cell : line.owned) out.number(cell);
}

}  // namespace

void pack_zone_goal(Packer& out, const ZoneGoal& goal) {
  out.number(index_of(goal.player));
  out.number(static_cast<std::uint64_t>(goal.kind));
  out.number(goal.graph);
  out.number(goal.own_field);
  out.number(goal.other_field);
}

void pack_zones(Packer& out, const ZoneProof& proof) {
  pack_zone_goal(out, proof.goal);
  out.number(proof.lines.size());
  ZoneLine line;
  for (std::size_t number = 0; number < proof.lines.size(); ++number) {
    proof.lines.read(number, line);
    pack_zone_line(out, number, line);
  }
  out.number(proof.roots.size());
  for (const ZoneRoot& root : proof.roots) {
    out.bits(root.position);
    out.number(root.line);
    out.number(root.key ? *root.key + 1 : 0);
  }
}

ZoneLinks links_of(const Game& game, const ZoneProof& proof) {
  ZoneLinks links(*game.rules().graphs.at(proof.goal.graph), proof.goal.kind);
  for (std::size_t i = 0; i < proof.lines.size(); ++i) links.add(proof.lines[i]);
  links.finish();
  return links;
}

}  // namespace winproof
