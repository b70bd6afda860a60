#include "trusted/check/pin.hpp"

#include <algorithm>

#include "trusted/games/heaps/heap_game.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

bool same_widths(std::span<const Term> a, std::span<const Term> b) {
  const auto width = [](Term term) { return term->width; };
  return std::ranges::equal(a, b, {}, width, width);
}

std::vector<Term> variables_of(const GameRules& rules) {
  std::vector<Term> variables = rules.fields;
  variables.push_back(rules.move);
  return variables;
}

// The rank and some_move only help proofs: they do not change the game.
std::vector<Term> meaning_of(const GameRules& r) {
  std::vector<Term> terms{r.valid,  r.first_to_move, r.over,     r.legal,
                          r.won[0], r.won[1],        r.score[0], r.score[1]};
  terms.insert(terms.end(), r.next.begin(), r.next.end());
  return terms;
}

void pin_position(const Ruleset& ruleset, const Finding& finding, const LoadedGame& wanted) {
  const Position& proved = finding.position ? *finding.position : ruleset.game().rules().start;
  require(proved == wanted.position,
          "the certificate is about another position than the pinned one: " +
              wanted.ruleset->position_text(proved));
}

// The size of a heap game's model follows from its heaps, so positions are compared as heaps.
void pin_heaps(const HeapRuleset& own, const Finding& finding, const HeapRuleset& wanted,
               const Position& position) {
  // A script's statement ranges over the model, so there its size counts too.
  if (finding.formula) pin_rules(own.game(), wanted.game());
  const auto stated = finding.details.find("heap_count");
  const std::size_t count =
      stated == finding.details.end() ? own.heap_count() : std::get<std::uint64_t>(stated->second);
  require(!wanted.source().options.contains("heap-count") || count == wanted.heap_count(),
          "the certificate is about another number of heaps than the pinned one");
  if (!finding.position && !finding.formula) {
    require(!wanted.has_heaps(), "the certificate is about many positions, not the pinned one");
    return;
  }
  const std::string proved = own.position_text(finding.position.value_or(own.game().rules().start));
  require(proved == wanted.position_text(position),
          "the certificate is about another position than the pinned one: " + proved);
}

void pin_statement(const Ruleset& ruleset, const Finding& finding, const Pins& pins) {
  const char* otherwise = "the certificate proves another statement than the pinned script's last";
  require(finding.formula.has_value(), otherwise);
  const Formula& proved = *finding.formula;
  // With a pinned game, the script's words mean what that game says they mean.
  const Formula wanted = read_script(*pins.statement, pins.game ? *pins.game->ruleset : ruleset);
  Terms& terms = ruleset.game().terms();
  require(same_widths(wanted.variables, proved.variables) &&
              terms.substitute(wanted.body, wanted.variables, proved.variables) == proved.body,
          otherwise);
}

}  // namespace

void pin_rules(const Game& proved, const Game& wanted) {
  const std::vector<Term> own = variables_of(proved.rules());
  const std::vector<Term> other = variables_of(wanted.rules());
  const auto same = [&](Term a, Term b) {
    return b ? a == proved.terms().substitute(b, other, own) : !a;
  };
  require(same_widths(own, other) &&
              std::ranges::equal(meaning_of(proved.rules()), meaning_of(wanted.rules()), same),
          "the certificate is about another game than the pinned one: the rules differ");
}

void pin_game(const Ruleset& proved, const Ruleset& wanted) {
  const HeapRuleset* own = as_heap_game(proved);
  const HeapRuleset* other = as_heap_game(wanted);
  // What a table says of a heap game goes beyond its model, which other rules could equal.
  require((own == nullptr) == (other == nullptr),
          "the certificate is about another game than the pinned one: the rules differ");
  if (own == nullptr) return pin_rules(proved.game(), wanted.game());
  require(own->heap_rules() == other->heap_rules(),
          "the certificate is about another game than the pinned one: " + own->title());
}

void pin_finding(const Ruleset& ruleset, const Finding& finding, const Pins& pins) {
  if (pins.game != nullptr) {
    const HeapRuleset* own = as_heap_game(ruleset);
    const HeapRuleset* wanted = as_heap_game(*pins.game->ruleset);
    if (own != nullptr && wanted != nullptr) {
      pin_heaps(*own, finding, *wanted, pins.game->position);
    } else {
      pin_position(ruleset, finding, *pins.game);
    }
  }
  if (pins.statement) pin_statement(ruleset, finding, pins);
  if (!pins.expect) return;
  require(finding.outcome.has_value(), "--expect fails: the statement gives no outcome");
  require(finding.outcome == pins.expect, "--expect " + outcome_name(*pins.expect) +
                                              " fails: the outcome is " +
                                              outcome_name(*finding.outcome));
}

}  // namespace winproof
