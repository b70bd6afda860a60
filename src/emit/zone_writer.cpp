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

ZoneLineList list_of(const ZoneStream& stream) {
  ZoneLineList list;
  ZoneLine line;
  for (std::size_t i = 0; i < stream.count; ++i) {
    stream.read(i, line);
    list.push_back(line);
  }
  return list;
}

void pack_zone_goal(Packer& out, const ZoneGoal& goal) {
  out.number(index_of(goal.player));
  out.number(static_cast<std::uint64_t>(goal.kind));
  out.number(goal.graph);
  out.number(goal.own_field);
  out.number(goal.other_field);
}

void pack_zones(Packer& out, const ZoneProof& proof) {
  const auto read = [&](std::size_t i, ZoneLine& line) { proof.lines.read(i, line); };
  pack_zones(out, StreamedZones{proof.goal, {0, proof.lines.size(), read}, proof.roots});
}

void pack_zones(Packer& out, const StreamedZones& proof) {
  pack_zone_goal(out, proof.goal);
  out.number(proof.lines.count);
  ZoneLine line;
  for (std::size_t i = 0; i < proof.lines.count; ++i) {
    proof.lines.read(i, line);
    pack_zone_line(out, proof.lines.first + i, line);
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
