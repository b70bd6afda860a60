// Zone lines and regions go into the page as they are. Written out as positions, even the strategy
// for 25 crossings would be far too large.
#include "report/strategy_data.hpp"

#include <fmt/format.h>

#include <map>

#include "report/board_picture.hpp"
#include "report/heap_picture.hpp"
#include "trusted/check/answer.hpp"

namespace winproof::report {
namespace {

std::string hex_digits(const Bits& bits) {
  std::string text;
  for (const Word word : bits.words()) text.insert(0, fmt::format("{:016x}", word));
  return text.substr(std::min(text.find_first_not_of('0'), text.size() - 1));
}

class DataWriter {
 public:
  explicit DataWriter(const CertifiedPlay& play)
      : play_(play),
        evaluator_(play.evaluator()),
        ruleset_(play.ruleset()),
        layout_(board_layout(ruleset_)),
        claims_cells_(evaluator_.is_connection_game()) {}

  StrategyData write(const std::vector<StrategyStart>& starts, std::size_t most_entries) {
    const auto is_leaf = [this](const CertifiedLine& line) { return has_parts(line); };
    const Unfolding tree = unfold(play_, starts, {.most_moves = most_entries, .is_leaf = is_leaf});
    const PositionId root = evaluator_.id_of(play_.checked().finding.position().value());
    Json data{{"version", 1},
              {"players", Json::array({ruleset_.player_name(Player::First),
                                       ruleset_.player_name(Player::Second)})},
              {"root", scene(root)}};
    if (claims_cells_) add_cells(data);
    for (const StrategyStart& start : starts) {
      Json entry{{"player", index_of(start.line.player())},
                 {"wins", start.line.objective().result == Objective::Result::Win}};
      if (start.opening) entry["opening"] = move_number(root, *start.opening);
      data["starts"].push_back(entry);
    }
    Json nodes = Json::array();
    for (PlayGraph::Vertex vertex = 0; vertex < tree.plays.size(); ++vertex) {
      nodes.push_back(node_json(tree, vertex));
    }
    data["nodes"] = std::move(nodes);
    const std::size_t room = most_entries - std::min(most_entries, tree.plays.edge_count());
    data["parts"] = parts_json(room);
    data["moves"] = moves_;
    return {script_safe(data), tree.cut || parts_.size() > room};
  }

 private:
  static std::string script_safe(const Json& data) {
    std::string text;
    for (const char letter : data.dump(0, true)) {
      letter == '<' ? text += "\\u003c" : text += letter;
    }
    return text;
  }

  const Evidence& evidence(std::size_t theorem) const { return play_.checked().evidence[theorem]; }

  bool has_parts(const CertifiedLine& line) const {
    const std::optional<std::size_t> theorem = line.theorem();
    return claims_cells_ && theorem &&
           (std::holds_alternative<ZoneProof>(evidence(*theorem)) ||
            std::holds_alternative<RegionProof>(evidence(*theorem)));
  }

  // Move m is then cell m, and the first player's graph decides the game.
  void add_cells(Json& data) {
    const GameRules& rules = ruleset_.game().rules();
    const Graph& graph = *rules.graphs.at(0);
    for (Move cell = 0; cell < graph.cells; ++cell)
      move_number(evaluator_.id_of(rules.start), cell);
    data["graph"] = {{"cells", graph.cells}, {"edges", graph.edges}};
  }

  std::size_t move_number(PositionId id, Move move) {
    const std::string name = play_.notation().name(id, move);
    const auto [entry, fresh] = move_numbers_.try_emplace(name, moves_.size());
    if (fresh) {
      moves_.push_back({{"name", name},
                        {"cells", layout_ ? layout_->cells_of(name) : std::vector<std::size_t>()}});
    }
    return entry->second;
  }

  Json scene(PositionId id) const {
    const Position position = evaluator_.position(id);
    Json object{{"mover", index_of(evaluator_.mover(id))}};
    if (layout_) {
      object["marks"] = layout_->marks(position);
    } else if (claims_cells_) {
      object["marks"] = stone_marks(position, ruleset_.game().move_count());
    } else if (const auto heaps = drawn_heaps(ruleset_, position)) {
      object["heaps"] = *heaps;
    } else {
      object["text"] = play_.notation().picture(id);
    }
    return object;
  }

  Json node_json(const Unfolding& tree, PlayGraph::Vertex vertex) {
    const CertifiedLine& line = tree.lines[vertex];
    Json object = scene(line.id());
    const std::optional<std::string> result = result_text(evaluator_, line.id());
    if (result) object["result"] = *result;
    if (tree.past_limit[vertex]) object["cut"] = true;
    for (const auto& [move, child] : tree.plays.edges(vertex)) {
      object["next"].push_back(Json::array({move_number(line.id(), move), child}));
    }
    if (result || !has_parts(line)) return object;
    const Position position = line.position();
    const std::size_t theorem = line.theorem().value_or(0);
    if (const auto* proof = std::get_if<ZoneProof>(&evidence(theorem))) {
      const ZoneRoot& root = *std::ranges::find(proof->roots, position, &ZoneRoot::position);
      object["line"] = part_number(theorem, root.line);
      if (root.key) object["key"] = *root.key;
    } else {
      const RegionStrategy& strategy = std::get<RegionProof>(evidence(theorem)).strategy;
      object["region"] = part_number(theorem, strategy.regions.size() - 1);
    }
    return object;
  }

  std::size_t part_number(std::size_t theorem, std::size_t index) {
    const auto [entry, fresh] = part_numbers_.try_emplace({theorem, index}, parts_.size());
    if (fresh) parts_.push_back(entry->first);
    return entry->second;
  }

  // Past the limit a part keeps only its two sets, which those that cite it need.
  Json parts_json(std::size_t room) {
    Json list = Json::array();
    while (list.size() < parts_.size()) {
      play_.budget().poll();
      const auto [theorem, index] = parts_[list.size()];
      const bool whole = list.size() < room;
      list.push_back(std::holds_alternative<ZoneProof>(evidence(theorem))
                         ? line_json(theorem, index, whole)
                         : region_json(theorem, index, whole));
    }
    return list;
  }

  Json line_json(std::size_t theorem, std::size_t index, bool whole) {
    const Link link = play_.links(theorem).at(index);
    Json part = Json::array({hex_digits(link.carrier), hex_digits(link.owned)});
    if (!whole) return part;
    const ZoneLine line = std::get<ZoneProof>(evidence(theorem)).lines[index];
    Json premises = Json::array();
    for (const auto& [premise, key] : line.premises)
      premises.push_back(Json::array({part_number(theorem, premise), key}));
    Json pairs = Json::array();
    for (const auto& [victim, killer] : line.kills) pairs.push_back(Json::array({victim, killer}));
    if (line.rule == ZoneLine::Rule::Capture)
      pairs.push_back(Json::array({line.first, line.second}));
    part.push_back(static_cast<int>(line.rule));
    part.push_back(premises);
    part.push_back(pairs);
    return part;
  }

  Json region_json(std::size_t theorem, std::size_t index, bool whole) {
    const Region& region = std::get<RegionProof>(evidence(theorem)).strategy.regions[index];
    Json part = Json::array({hex_digits(region.mask), hex_digits(region.value)});
    if (!whole) return part;
    Json exits = Json::array();
    for (const std::size_t exit : region.exits) exits.push_back(part_number(theorem, exit));
    part.push_back(region.key);
    part.push_back(exits);
    return part;
  }

  const CertifiedPlay& play_;
  Evaluator& evaluator_;
  const Ruleset& ruleset_;
  std::optional<BoardLayout> layout_;
  bool claims_cells_;
  Json moves_ = Json::array();
  std::map<std::string, std::size_t> move_numbers_;
  std::vector<std::pair<std::size_t, std::size_t>> parts_;  // a theorem, and its line or region
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> part_numbers_;
};

}  // namespace

StrategyData strategy_data(const CertifiedPlay& play, const std::vector<StrategyStart>& starts,
                           std::size_t most_entries) {
  return DataWriter(play).write(starts, most_entries);
}

}  // namespace winproof::report
