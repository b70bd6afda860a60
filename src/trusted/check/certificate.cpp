#include "trusted/check/certificate.hpp"

#include <fmt/core.h>
#include <sys/stat.h>

#include <fstream>
#include <iostream>
#include <sstream>
#include <utility>

#include "trusted/check/example.hpp"
#include "trusted/check/format.hpp"
#include "trusted/check/nim_claims.hpp"
#include "trusted/check/outcomes.hpp"
#include "trusted/check/records.hpp"
#include "trusted/check/statement.hpp"
#include "trusted/check/table_claim.hpp"
#include "trusted/check/timed_record.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr Limit theorem_count{"theorems in a certificate", 1U << 16U};

class Replay {
 public:
  Replay(std::istream& in, const Budget& budget, const CheckOptions& options)
      : in_(in, budget), budget_(budget), options_(options) {}

  Checked run() {
    try {
      checked_.ruleset = load_ruleset(read_source(in_));
    } catch (const BadInput& error) {
      throw Rejected(std::string("the certificate's game cannot be built: ") + error.what());
    }
    if (options_.pins.game != nullptr) pin_game(*checked_.ruleset, *options_.pins.game->ruleset);
    auto record = static_cast<Record>(in_.byte());
    for (; record < Record{'a'}; record = static_cast<Record>(in_.byte())) {
      try {
        prove(record);
      } catch (const Rejected& error) {
        throw Rejected(fmt::format("theorem {}: {}", theorems().size() + 1, error.what()));
      }
    }
    checked_.finding = claim(record);
    in_.finish();
    pin_finding(*checked_.ruleset, checked_.finding, options_.pins);
    return std::move(checked_);
  }

 private:
  const Game& game() const { return checked_.ruleset->game(); }
  std::span<const Theorem> theorems() const { return checked_.theorems; }
  Position position() { return in_.bits(game().position_width()); }

  // Equal rules can come with other names, and the user trusts those of the pinned game. A heap
  // game chooses no names, and its pinned model may have another size.
  const Ruleset& names() const {
    const bool pinned = options_.pins.game != nullptr && as_heap_game(*checked_.ruleset) == nullptr;
    return pinned ? *options_.pins.game->ruleset : *checked_.ruleset;
  }

  void add(Theorem theorem, Evidence evidence) {
    budget_.poll();
    theorem_count.check(theorems().size() + 1);
    checked_.theorems.push_back(std::move(theorem));
    if (options_.keep_evidence) checked_.evidence.push_back(std::move(evidence));
  }

  void prove(Record record) {
    switch (record) {
      case Record::Lemma: return prove_lemma(read_lemma(in_, game()));
      case Record::Strategy: return prove_strategy();
      case Record::Regions: return prove_regions();
      case Record::Zones: return prove_zones();
      case Record::TimedZones: return add(read_timed_zones(in_, *checked_.ruleset), {});
      case Record::NimValues: return add(read_nim_values(in_, *checked_.ruleset, budget_), {});
      default: throw Rejected("unknown kind of record");
    }
  }

  void prove_lemma(Lemma lemma) {
    LemmaProof proof{std::move(lemma), read_refutation(in_)};
    Theorem theorem = Calculus::prove(game(), proof.lemma, theorems(), proof.refutation);
    add(std::move(theorem), std::move(proof));
  }

  void prove_strategy() {
    StrategyGraph graph = read_strategy(in_, game());
    if (!strategy_rule_) strategy_rule_ = std::make_unique<StrategyRule>(game());
    Theorem theorem = strategy_rule_->prove(graph, theorems(), budget_.threads);
    add(std::move(theorem), std::move(graph));
  }

  void prove_regions() {
    RegionProof proof;
    proof.strategy = read_regions(in_, game());
    proof.root = position();
    const std::vector<Step> steps = read_steps(in_, game());
    for (std::size_t batch = 0; batch < proof.strategy.batches(); ++batch) {
      prove_lemma({batch_closed(game(), proof.strategy, batch), {}, steps});
    }
    Theorem theorem = RegionRule::prove(game(), proof.strategy, proof.root, theorems());
    add(std::move(theorem), std::move(proof));
  }

  void prove_zones() {
    ZoneProof proof;
    Theorem theorem =
        read_zones(in_, game(), theorems(), budget_, options_.keep_evidence ? &proof : nullptr);
    add(std::move(theorem), std::move(proof));
  }

  Finding claim(Record record) {
    switch (record) {
      case Record::ClaimTheorem: return claim_theorem();
      case Record::ClaimOutcome:
      case Record::ClaimMoves: return claim_position(record == Record::ClaimMoves);
      case Record::ClaimHeaps: return read_heap_claim(in_, names(), theorems(), budget_);
      case Record::ClaimTable: return read_table_claim(in_, names(), theorems());
      default: throw Rejected("unknown kind of claim");
    }
  }

  Finding claim_position(bool all_moves) {
    if (const ImpartialRuleset* impartial = as_impartial(names())) {
      return find_impartial_outcome(*impartial, theorems(), position(), all_moves);
    }
    return all_moves ? find_winning_moves(names(), theorems(), position())
                     : find_outcome(names(), theorems(), position());
  }

  Finding claim_theorem() {
    require(!theorems().empty(), "the certificate claims a theorem, but has none");
    Finding finding;
    const Formula formula = theorems().back().cite<Formula>(game(), finding.rests_on);
    const std::vector<Bits> example = read_example(formula);
    std::string text = statement_text(names(), formula, example);
    if (formula.variables.empty() && formula.body->op == Op::Win) {
      const Theorem ground = Calculus::ground(theorems().back());
      finding = find_outcome(names(), {&ground, 1}, ground.as<Forces>()->positions->at(0));
      text = finding.statement + " That is,\n" + text;
    }
    finding.statement = text;
    finding.formula = formula;
    return finding;
  }

  std::vector<Bits> read_example(const Formula& formula) {
    std::vector<Bits> values;
    if (in_.below(2, "a theorem has one example at most") == 0) return values;
    for (const Term variable : formula.variables) values.push_back(in_.bits(variable->width));
    const Term hypotheses = hypotheses_of(formula);
    require(hypotheses && truth_at(game(), hypotheses, formula.variables, values) == true,
            "the example does not meet the theorem's hypotheses");
    return values;
  }

  Decoder in_;
  const Budget& budget_;
  const CheckOptions& options_;
  Checked checked_;
  std::unique_ptr<StrategyRule> strategy_rule_;
};

}  // namespace

Checked check_certificate(std::istream& in, const Budget& budget, const CheckOptions& options) {
  return Replay(in, budget, options).run();
}

Checked check_bytes(std::string bytes, const Budget& budget, const CheckOptions& options) {
  std::istringstream in(std::move(bytes));
  return check_certificate(in, budget, options);
}

Checked check_file(const std::string& path, const Budget& budget, const CheckOptions& options) {
  const std::string real = path == "-" ? "/dev/stdin" : path;
  std::ifstream in(real, std::ios::binary);
  struct stat status {};
  if (!in || stat(real.c_str(), &status) != 0 || S_ISDIR(status.st_mode)) {
    throw BadInput(printable(path) + ": cannot be read: " + (in ? "it is a folder" : last_error()));
  }
  if (S_ISREG(status.st_mode)) return check_certificate(in, budget, options);
  // A pipe cannot be read twice, as the checksum needs.
  return check_bytes(read_file(real), budget, options);
}

}  // namespace winproof
