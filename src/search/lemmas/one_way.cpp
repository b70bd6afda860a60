#include "search/lemmas/one_way.hpp"

namespace winproof::lemmas {
namespace {

// In expansions, for each premise that is tried.
constexpr std::uint64_t effort_per_try = 20'000;

// Whether it applies; whether every premise has a lower rank; the premises.
compiled::RowTerms one_way_terms(const Game& game, const Citable& form) {
  const GameRules& rules = game.rules();
  compiled::RowTerms row{
      rules.fields, rules.move, {{applies(game, form)}, {game.terms().boolean(true)}}};
  if (form.value) row.fields.push_back(form.value);
  for (const AimAt& premise : form.premises) {
    row.groups[1][0] = row.groups[1][0] & less(game.at(rules.rank, premise.position), rules.rank);
    row.groups.push_back(premise.position);
  }
  return row;
}

}  // namespace

OneWayLemma::OneWayLemma(const Game& game, const Citable& form)
    : game_(game), form_(form), routine_(one_way_terms(game, form)) {}

std::optional<OneWayLemma::Evaluated> OneWayLemma::evaluate(const Position& position,
                                                            const std::optional<Bits>& value) {
  Bits input = position;
  if (value) input.append(*value);
  const general::Row row = routine_(input.words());
  if (row[0] == 0) return std::nullopt;
  Evaluated found{{{}, value}, row[1] != 0};
  const std::size_t words = position.words().size();
  for (std::size_t i = 0; i < form_.premises.size(); ++i) {
    found.instance.premises.emplace_back(position.width(), row.subspan(2 + i * words, words));
  }
  return found;
}

bool OneWayLemma::is_proved(const Instance& instance, const GoalGraph& graph) const {
  for (std::size_t i = 0; i < instance.premises.size(); ++i) {
    const auto goal = graph.find(form_.premises[i].aim, instance.premises[i].words());
    if (!goal || !graph.is_played(*goal)) return false;
  }
  return true;
}

bool OneWayLemma::is_soon_won(const Instance& instance, general::Searches& searches) const {
  for (std::size_t i = 0; i < instance.premises.size(); ++i) {
    const Aim aim = form_.premises[i].aim;
    general::ProofSearch& search =
        searches.pose_reduced(instance.premises[i].words(), asked_by(aim)).search;
    search.limit_effort(search.expansions() + effort_per_try);
    try {
      if (search.solve(0) != aim.player) return false;
    } catch (const general::EffortSpent&) {
      return false;
    }
  }
  return true;
}

// Starts from the position's own field, and changes each bit that leaves the premise won. By
// monotonicity, that gives the opponent every cell that the strategy can do without.
std::optional<OneWayLemma::Instance> OneWayLemma::generalise(const Position& position,
                                                             const GoalGraph& graph,
                                                             general::Searches& searches) {
  std::vector<Bits> fields = game_.split(position);
  Bits value = std::exchange(fields[form_.value_field], {});
  std::vector<Word> others;
  for (const Bits& field : fields) std::ranges::copy(field.words(), std::back_inserter(others));
  std::vector<Bits>& served = served_[others];
  for (const Bits& earlier : served) {
    const std::optional<Evaluated> found = evaluate(position, earlier);
    if (found && (found->lowers_rank || is_proved(found->instance, graph))) {
      if (graph.find(form_.premises[0].aim, found->instance.premises[0].words()))
        return found->instance;
    }
  }
  std::optional<Instance> best;
  for (std::size_t bit = 0; bit < value.width(); ++bit) {
    value.set(bit, !value[bit]);
    const std::optional<Evaluated> found = evaluate(position, value);
    if (found && found->lowers_rank && is_soon_won(found->instance, searches)) {
      best = found->instance;
    } else {
      value.set(bit, !value[bit]);
    }
  }
  served.push_back(value);
  return best;
}

std::optional<OneWayLemma::Instance> OneWayLemma::find(const Position& position,
                                                       const GoalGraph& graph,
                                                       general::Searches& searches) {
  if (form_.value) return generalise(position, graph, searches);
  const std::optional<Evaluated> found = evaluate(position, std::nullopt);
  if (!found) return std::nullopt;
  const bool serves = is_proved(found->instance, graph) ||
                      (found->lowers_rank && is_soon_won(found->instance, searches));
  return serves ? std::optional(found->instance) : std::nullopt;
}

}  // namespace winproof::lemmas
