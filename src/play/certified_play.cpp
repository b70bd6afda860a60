#include "play/certified_play.hpp"

#include <stdexcept>
#include <utility>

#include "solve/methods.hpp"

namespace winproof {
namespace {

constexpr Objective any_ending{Objective::Result::Any};

// A node of a strategy graph needs no memory: every position is looked up afresh.
class NodePlan : public play::Plan {
 public:
  explicit NodePlan(Move move) : move_(move) {}
  Move move() const override { return move_; }
  std::shared_ptr<const Plan> after(Move /*move*/, const Position& /*position*/) const override {
    return nullptr;
  }

 private:
  Move move_;
};

class ChoosingPlan : public play::Plan {
 public:
  ChoosingPlan(const play::Chooser& choose, Position position)
      : choose_(choose), position_(std::move(position)) {}
  Move move() const override {
    if (!move_) move_ = choose_(position_);
    return *move_;
  }
  std::shared_ptr<const Plan> after(Move /*move*/, const Position& position) const override {
    return std::make_shared<ChoosingPlan>(choose_, position);
  }

 private:
  const play::Chooser& choose_;
  Position position_;
  mutable std::optional<Move> move_;
};

}  // namespace

std::size_t play::field_start(const Game& game, std::size_t field) {
  std::size_t start = 0;
  for (std::size_t i = 0; i < field; ++i) start += game.rules().fields.at(i)->width;
  return start;
}

CertifiedLine::CertifiedLine(const CertifiedPlay& play, Player player, Objective objective,
                             Position position)
    : play_(&play),
      player_(player),
      objective_(objective),
      position_(std::move(position)),
      status_(play.status(position_)) {}

Move CertifiedLine::move() const {
  if (!players_turn()) throw std::logic_error("a certified move was asked for out of turn");
  return plan_->move();
}

CertifiedLine CertifiedLine::after(Move move) const {
  if (status_.over || (players_turn() && move != plan_->move())) {
    throw std::logic_error("a move was made that the certificate does not cover");
  }
  CertifiedLine line(*play_, player_, objective_, play_->next(position_, move));
  if (line.status_.over) return line;
  line.theorem_ = theorem_;
  line.plan_ = plan_->after(move, line.position_);
  if (!line.plan_ && !play_->take_up(line)) {
    throw BadInput("from here on, the certificate proves that a strategy exists, but gives none");
  }
  return line;
}

std::optional<Bits> CertifiedLine::zone() const { return plan_ ? plan_->zone() : std::nullopt; }

std::vector<std::uint32_t> CertifiedLine::memory() const {
  if (!plan_) return {};
  std::vector<std::uint32_t> numbers = plan_->memory();
  numbers.push_back(static_cast<std::uint32_t>(theorem_.value_or(0)));
  return numbers;
}

CertifiedPlay::CertifiedPlay(const Checked& checked)
    : checked_(checked), heap_advisor_(play::heap_advisor(checked)) {
  const Game& game = checked.ruleset->game();
  if (game.rules().move_count.value_or(~Move{0}) <= limits::moves.most) machine_.emplace(game);
  if (checked.evidence.size() != checked.theorems.size()) {
    throw std::logic_error("a certificate is played without its evidence");
  }
}

std::optional<CertifiedLine> CertifiedPlay::start(Player player, const Position& position) const {
  CertifiedLine line(*this, player, any_ending, position);
  return machine_ && take_up(line) ? std::optional(std::move(line)) : std::nullopt;
}

std::optional<CertifiedLine> CertifiedPlay::start(const Position& position) const {
  const Player mover = status(position).mover;
  std::optional<CertifiedLine> waiting = start(opponent(mover), position);
  std::optional<CertifiedLine> moving = start(mover, position);
  const bool stronger =
      moving && (!waiting || moving->objective().result > waiting->objective().result);
  return stronger ? moving : waiting;
}

// Among equal objectives the earliest theorem is taken. A graph leads only to its own earlier
// nodes and to earlier theorems, so play comes to an end even in a game with cycles.
bool CertifiedPlay::take_up(CertifiedLine& line) const {
  for (std::size_t i = 0; i < checked_.theorems.size(); ++i) {
    const auto* forces = checked_.theorems[i].as<Forces>();
    if (forces == nullptr || forces->player != line.player_) continue;
    if (!forces->objective.implies(line.objective_)) continue;
    if (line.plan_ && line.objective_.implies(forces->objective)) continue;
    if (!forces->positions->find(line.position_.words())) continue;
    if (std::shared_ptr<const play::Plan> plan = plan_of(i, line)) {
      line.plan_ = std::move(plan);
      line.objective_ = forces->objective;
      line.theorem_ = i;
    }
  }
  if (line.plan_ || !heap_advisor_) return line.plan_ != nullptr;
  const std::optional<Move> move = heap_advisor_(line.player_, line.position_);
  if (!move) return false;
  line.plan_ = std::make_shared<NodePlan>(*move);
  line.objective_ = {};
  line.theorem_.reset();
  return true;
}

std::shared_ptr<const play::Plan> CertifiedPlay::plan_of(std::size_t theorem,
                                                         const CertifiedLine& line) const {
  const Evidence& evidence = checked_.evidence[theorem];
  if (const auto* graph = std::get_if<StrategyGraph>(&evidence)) {
    const std::optional<std::size_t> node = graph->positions->find(line.position_.words());
    return node ? std::make_shared<NodePlan>(graph->moves[*node]) : nullptr;
  }
  if (const auto* zones = std::get_if<ZoneProof>(&evidence)) {
    return play::zone_plan(checked_.ruleset->game(), *zones, links(theorem), line.position_);
  }
  if (const auto* regions = std::get_if<RegionProof>(&evidence)) {
    return play::region_plan(*this, *regions);
  }
  // The checker keeps no timed strategy, so the search that wrote it is run again.
  if (checked_.theorems[theorem].rests_on().contains(Basis::TimedZones)) {
    static const Budget unlimited;
    if (!searched_moves_) {
      const std::shared_ptr<GameSolver> solver = make_solver(*checked_.ruleset, {}, unlimited);
      searched_moves_ = [solver](const Position& here) { return solver->best_move(here).value(); };
    }
    return std::make_shared<ChoosingPlan>(searched_moves_, line.position_);
  }
  return nullptr;
}

const ZoneLinks& CertifiedPlay::links(std::size_t theorem) const {
  if (!links_.contains(theorem)) {
    const auto& proof = std::get<ZoneProof>(checked_.evidence.at(theorem));
    links_.emplace(theorem, links_of(checked_.ruleset->game(), proof));
  }
  return links_.at(theorem);
}

// For one position, a walk in a graph is much quicker than the Machine's circuit for it.
Status CertifiedPlay::status(const Position& position) const {
  const Game& game = checked_.ruleset->game();
  const GameRules& rules = game.rules();
  if (machine_ && (rules.graphs.empty() || rules.score[0]))
    return machine_->status(position.words()).at(0);
  Status found{game.holds(rules.valid, position), game.holds(rules.over, position),
               game.mover(position)};
  for (std::size_t i = 0; found.over && i < 2; ++i)
    found.won.at(i) = game.holds(rules.won.at(i), position);
  return found;
}

std::vector<Move> CertifiedPlay::legal_moves(const Position& position) const {
  std::vector<Move> moves;
  if (status(position).over) return moves;
  const Move count = checked_.ruleset->game().move_count();
  const std::vector<Word> legal = machine_.value().legal(position.words());
  for (Move move = 0; move < count; ++move) {
    if (test_bit(legal, move)) moves.push_back(move);
  }
  return moves;
}

Position CertifiedPlay::next(const Position& position, Move move) const {
  std::vector<Word> row(position.words().begin(), position.words().end());
  row.push_back(move);
  return {position.width(), machine_.value().next(row)};
}

std::optional<Player> CertifiedPlay::winner(const Position& position) const {
  const Game& game = checked_.ruleset->game();
  for (const Player player : both_players) {
    Position filled = position;
    if (const std::optional<ZoneGoal> goal = checked_.ruleset->zone_goal(player)) {
      const std::size_t own = play::field_start(game, goal->own_field);
      const std::size_t other = play::field_start(game, goal->other_field);
      for (std::size_t cell = 0; cell < game.rules().fields[goal->own_field]->width; ++cell) {
        filled.set(other + cell, !position[own + cell]);
      }
    }
    const Status ending = status(filled);
    if (ending.over && ending.won[index_of(player)]) return player;
  }
  return std::nullopt;
}

}  // namespace winproof
