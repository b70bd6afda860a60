// Long solves of connection games. A saved link names no position, so it serves wherever it fits.
#include <algorithm>
#include <map>

#include "search/connection/solver.hpp"
#include "search/connection/symmetry.hpp"
#include "solve/methods/factories.hpp"
#include "solve/parts/searcher.hpp"
#include "solve/zone_proof.hpp"

namespace winproof::parts {
namespace {

constexpr std::uint64_t nodes_between_looks = 64;  // at the clock, for each thread
constexpr std::size_t lines_at_once = 1U << 12U;
constexpr const char* malformed = "a zone record is malformed";

void read_link(Decoder& in, std::uint32_t number, std::uint64_t vertices, ZoneLine& line) {
  using Rule = ZoneLine::Rule;
  const auto small = [&] { return in.below<Graph::Vertex>(vertices, malformed); };
  line.rule = in.below<Rule>(4, malformed);
  const bool branch = line.rule == Rule::Branch;
  line.first = branch ? 0 : small();
  line.second = branch || line.rule == Rule::And ? 0 : small();
  const std::size_t fixed = line.rule == Rule::And ? 2 : line.rule == Rule::Capture ? 1 : 0;
  line.premises.resize(branch ? small() : fixed);
  for (ZoneLine::Premise& premise : line.premises) {
    premise = {number - 1 - in.below<std::uint32_t>(number, malformed), branch ? small() : 0};
  }
  line.kills.resize(branch ? small() : 0);
  for (ZoneLine::Kill& kill : line.kills) kill = {small(), small()};
  line.owned.resize(small());
  for (Graph::Vertex& cell : line.owned) cell = small();
}

class ZoneSearcher final : public Searcher {
 public:
  ZoneSearcher(const Task& task, const Budget& budget)
      : task_(task), budget_(budget), solver_(task.ruleset, budget) {
    const Ruleset& ruleset = task.ruleset;
    for (const Player player : both_players) {
      stone_fields_[index_of(player)] = ruleset.zone_goal(player).value().own_field;
    }
    const Graph& graph = *ruleset.game().rules().graphs[ruleset.zone_goal(Player::First)->graph];
    symmetries_ = connection::isomorphisms(graph, graph);
  }

  bool has_draws() const override { return false; }

  std::optional<Player> attempt(const Question& question, const Until& until) override {
    for (std::uint64_t nodes = 4;; nodes = std::min(2 * nodes, nodes_between_looks)) {
      const auto winner = search(question.position, nodes * budget_.threads);
      if (winner || until()) return winner;
    }
  }

  std::optional<Player> glance(const Question& question) override {
    return search(question.position, 1);
  }

  std::vector<Prospect> prospects(const Question& question) override {
    std::vector<Prospect> list;
    for (const auto& entry : solver_.prospects(question.position)) {
      list.push_back({entry.move, entry.to_win, entry.to_lose, entry.dominated});
    }
    return list;
  }

  // The least image of the stones. There are no draws, so the player does not matter.
  Bits key(const Question& question) const override {
    const Game& game = task_.ruleset.game();
    const std::vector<Bits> fields = game.split(question.position);
    const Bits& first = fields[stone_fields_[0]];
    const Bits& second = fields[stone_fields_[1]];
    Bits least = first;
    least.append(second);
    for (const connection::Permutation& symmetry : symmetries_) {
      Bits image(least.width());
      for (std::size_t cell = 0; cell < first.width(); ++cell) {
        image.set(symmetry[cell], first[cell]);
        image.set(first.width() + symmetry[cell], second[cell]);
      }
      least = std::min(least, image);
    }
    least.append(Bits::of(1, index_of(game.mover(question.position))));
    return least;
  }

  std::vector<std::size_t> easiest_first(std::span<const Question> questions,
                                         const OnAnswer& on_answer) override {
    std::vector<Position> positions;
    for (const Question& question : questions) positions.push_back(question.position);
    return solver_.easiest_first(positions, [&](std::size_t place, const auto& solution) {
      on_answer(place, solution.winner);
    });
  }

  void save_all(CertificateWriter& writer) override {
    unseal();
    save_unsealed(writer);
  }

  bool can_seal() const override { return true; }
  void save_unsealed(CertificateWriter& writer) override {
    for (const Player player : both_players) write_zones(writer, solver_.unsealed(player));
  }
  void seal() override { solver_.seal(); }
  void unseal() override { solver_.unseal(); }

  void save(std::span<const Question> answered, CertificateWriter& writer) override {
    for (const Player player : both_players) {
      StreamedZones links = solver_.streamed_proof(player, solutions(answered));
      links.roots.clear();
      write_zones(writer, links);
    }
  }

  // The checker's own reader wants the lemma that ties links to the game. Links are true without
  // it, so work files leave it to the final certificate.
  void learn(Record record, Decoder& in, std::vector<Theorem>& /*earlier*/) override {
    require(record == Record::Zones, "a record is not one of zones");
    const ZoneGoal goal = task_.ruleset.zone_goal(in.below<Player>(2, malformed)).value();
    for (const std::size_t wanted :
         {static_cast<std::size_t>(goal.kind), goal.graph, goal.own_field, goal.other_field}) {
      require(in.number() == wanted, "a zone record has another goal than the game's");
    }
    const std::uint64_t vertices = task_.ruleset.game().rules().graphs[goal.graph]->cells + 2ULL;
    std::uint32_t& number = lines_read_[index_of(goal.player)];
    std::vector<ZoneLine> batch;
    for (auto left = in.below((1ULL << 32U) - number, malformed); left > 0; left -= batch.size()) {
      batch.resize(std::min(left, lines_at_once));
      for (ZoneLine& line : batch) read_link(in, number++, vertices, line);
      solver_.learn(goal.player, batch);
    }
    require(in.number() == 0, "a zone record of a work file has roots");
  }

  void end_reading() override {
    solver_.end_lesson();
    lines_read_ = {};
  }

  Solution certify(std::span<const Question> answered) override {
    CertificateWriter writer(task_.ruleset);
    write_zone_strategies(solver_, solutions(answered), budget_, writer);
    const Position& root = task_.position;
    return {task_.all_moves ? writer.claim_moves(root) : writer.claim_outcome(root),
            solved_.at(root).winning_move};
  }

 private:
  std::optional<Player> search(const Position& position, std::uint64_t most_nodes) {
    if (const auto known = solved_.find(position); known != solved_.end()) {
      return known->second.winner;
    }
    std::vector<std::optional<ConnectionSolver::Solution>> found;
    solver_.solve(std::span(&position, 1), found, most_nodes);
    if (!found[0]) return std::nullopt;
    return solved_.emplace(position, *found[0]).first->second.winner;
  }

  std::vector<ConnectionSolver::Solution> solutions(std::span<const Question> answered) const {
    std::vector<ConnectionSolver::Solution> list;
    for (const Question& question : answered) list.push_back(solved_.at(question.position));
    return list;
  }

  const Task& task_;
  const Budget& budget_;
  ConnectionSolver solver_;
  std::array<std::size_t, 2> stone_fields_ = {};
  std::array<std::uint32_t, 2> lines_read_ = {};
  std::vector<connection::Permutation> symmetries_;
  std::map<Position, ConnectionSolver::Solution> solved_;
};

}  // namespace

std::unique_ptr<Searcher> make_zone_searcher(const Task& task, const Budget& budget) {
  return std::make_unique<ZoneSearcher>(task, budget);
}

}  // namespace winproof::parts
