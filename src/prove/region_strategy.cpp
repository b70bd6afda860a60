#include "prove/region_strategy.hpp"

#include <algorithm>
#include <map>

#include "emit/zone_writer.hpp"
#include "trusted/kernel/core/machine.hpp"

namespace winproof {
namespace {

constexpr Limit encoded_regions{"regions in a strategy for SAT", 200'000};

// Each query repeats the rules, and a larger one is harder than its parts. This is the trough.
constexpr std::size_t regions_per_query = 24;

std::size_t field_offset(const Game& game, std::size_t field) {
  std::size_t offset = 0;
  for (std::size_t i = 0; i < field; ++i) offset += game.rules().fields.at(i)->width;
  return offset;
}

class ZoneRegions {
 public:
  ZoneRegions(const Game& game, const ZoneProof& proof)
      : game_(game), proof_(proof), links_(links_of(game, proof)) {
    strategy.player = proof.goal.player;
  }

  std::size_t of_line(std::uint32_t line) {
    if (const auto found = lines_.find(line); found != lines_.end()) return found->second;
    Region region = region_of(line, std::nullopt);
    const ZoneLine text = proof_.lines[line];
    for (const ZoneLine::Premise& premise : text.premises) {
      region.exits.push_back(of_key(premise.line, premise.key));
    }
    region.exits.push_back(strategy.regions.size());
    return lines_[line] = add(std::move(region));
  }

  std::size_t of_key(std::uint32_t line, Move key) {
    if (const auto found = keys_.find({line, key}); found != keys_.end()) return found->second;
    Region region = on_turn(game_, region_of(line, key), strategy.player);
    region.key = key;
    region.exits = {of_line(line)};
    return keys_[{line, key}] = add(std::move(region));
  }

  RegionStrategy strategy;

 private:
  Region region_of(std::uint32_t line, std::optional<Move> key) const {
    Link link = links_.at(line);
    if (key) {
      link.owned.set(*key, false);
      link.carrier.set(*key);
    }
    return zone_region(game_, proof_.goal, link.owned, link.carrier);
  }

  std::size_t add(Region region) {
    encoded_regions.check(strategy.regions.size() + 1);
    strategy.regions.push_back(std::move(region));
    return strategy.regions.size() - 1;
  }

  const Game& game_;
  const ZoneProof& proof_;
  ZoneLinks links_;
  std::map<std::uint32_t, std::size_t> lines_;
  std::map<std::pair<std::uint32_t, Move>, std::size_t> keys_;
};

}  // namespace

Region zone_region(const Game& game, const ZoneGoal& goal, const Bits& owned, const Bits& zone) {
  Region region{Position(game.position_width()), Position(game.position_width()), 0, {}};
  const std::size_t own = field_offset(game, goal.own_field);
  const std::size_t other = field_offset(game, goal.other_field);
  for (std::size_t cell = 0; cell < game.rules().fields[goal.own_field]->width; ++cell) {
    region.mask.set(own + cell, owned[cell]);
    region.value.set(own + cell, owned[cell]);
    region.mask.set(other + cell, zone[cell] && !owned[cell]);
  }
  return region;
}

Region on_turn(const Game& game, Region region, Player player) {
  const std::vector<Term>& fields = game.rules().fields;
  const auto turn = std::ranges::find(fields, game.rules().first_to_move);
  if (turn == fields.end()) throw BadInput("no field of these rules says whose turn it is");
  const std::size_t bit = field_offset(game, static_cast<std::size_t>(turn - fields.begin()));
  region.mask.set(bit);
  region.value.set(bit, player == Player::First);
  return region;
}

Region point_region(const Position& position) {
  Region region{position, position, 0, {}};
  for (std::size_t bit = 0; bit < position.width(); ++bit) region.mask.set(bit);
  return region;
}

bool is_basic(const ZoneProof& proof) {
  ZoneLine line;
  for (std::size_t i = 0; i < proof.lines.size(); ++i) {
    proof.lines.read(i, line);
    const bool plain_branch = line.rule == ZoneLine::Rule::Branch && line.kills.empty();
    if (line.rule != ZoneLine::Rule::Path && !plain_branch) return false;
  }
  return true;
}

RegionStrategy regions_of_zones(const Game& game, const ZoneProof& proof, const ZoneRoot& root) {
  ZoneRegions regions(game, proof);
  finish_regions(regions.strategy,
                 root.key ? regions.of_key(root.line, *root.key) : regions.of_line(root.line));
  return std::move(regions.strategy);
}

RegionStrategy regions_of_moves(const Game& game, Player player, const Position& root,
                                const std::function<Move(const Position&)>& choose,
                                const Budget& budget) {
  const Machine machine(game);
  const std::size_t words = machine.position_words();
  PositionSet seen(game.position_width());
  seen.insert(root.words());
  RegionStrategy strategy;
  strategy.player = player;
  for (std::size_t node = 0; node < seen.size(); ++node) {
    budget.poll();
    encoded_regions.check(seen.size());
    const Position position = seen.at(node);
    Region& region = strategy.regions.emplace_back(point_region(position));
    const Status status = machine.status(position.words())[0];
    if (status.over) continue;
    if (status.mover == player) region.key = choose(position);
    const std::vector<Word> legal = machine.legal(position.words());
    std::vector<Word> plays;
    for (Move move = 0; move < game.move_count(); ++move) {
      if (status.mover == player ? move != region.key : !test_bit(legal, move)) continue;
      plays.insert(plays.end(), position.words().begin(), position.words().end());
      plays.push_back(move);
    }
    const std::vector<Word> children = machine.next(plays);
    for (std::size_t at = 0; at < children.size(); at += words) {
      const auto child = std::span(children).subspan(at, words);
      seen.insert(child);
      region.exits.push_back(seen.find(child).value());
    }
  }
  finish_regions(strategy, 0);
  return strategy;
}

void finish_regions(RegionStrategy& strategy, std::size_t root) {
  encoded_regions.check(strategy.regions.size());
  if (root + 1 != strategy.regions.size()) strategy.regions.push_back(strategy.regions.at(root));
  strategy.batch_size = regions_per_query;
}

}  // namespace winproof
