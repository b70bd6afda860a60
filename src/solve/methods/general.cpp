// Any game whose moves can be listed, by search on its rules, with any lemmas and hints.
#include "search/general/solver.hpp"
#include "solve/guidance.hpp"
#include "solve/methods/factories.hpp"

namespace winproof {
namespace {

// In expansions: about what it costs to set shipped lemmas up, and far less than to prove them.
constexpr std::uint64_t effort_without_lemmas = 20'000;

class GeneralMethod final : public GameSolver {
 public:
  GeneralMethod(const Ruleset& ruleset, const SearchOptions& options, const Budget& budget)
      : GameSolver(ruleset, budget), options_(options) {
    trying_without_ =
        options.shipped_lemmas && shipped_lemmas(ruleset) && !options.lemmas && !options.hints;
    if (!trying_without_) {
      start_in_earnest();
      return;
    }
    search_.emplace(ruleset, budget).searches().limit_effort(effort_without_lemmas);
  }

  std::optional<Player> winner(const Position& position) override {
    return attempt({&position, 1}, [&] { return search_->winner(position); });
  }

  std::optional<Move> best_move(const Position& position) override {
    return attempt({&position, 1}, [&] { return search_->best_move(position); });
  }

  void prove_outcomes(std::span<const Position> roots, CertificateWriter& writer) override {
    attempt(roots, [&] { search_->certify(roots, writer); });
  }

  void prove_position(const Position& position, bool all_moves,
                      CertificateWriter& writer) override {
    attempt({&position, 1}, [&] {
      search_->survey(position);
      search_->certify(position, all_moves, writer);
    });
  }

  std::optional<std::uint64_t> nodes() const override { return search_->searches().expansions(); }

  SearchReport report() const override {
    return search_report(lemmas_.get(), search_->searches(), unused_hints_);
  }

 private:
  void start_in_earnest() {
    std::unique_ptr<LemmaSet> lemmas = load_lemmas(ruleset(), options_, budget());
    search_.emplace(ruleset(), budget(), lemmas.get());
    lemmas_ = std::move(lemmas);
    trying_without_ = false;
    if (options_.hints)
      unused_hints_ = load_hints(ruleset(), *options_.hints, search_->searches(), budget());
  }

  // An endgame is solved sooner than a game's own lemmas are proved.
  template <typename Search>
  auto attempt(std::span<const Position> roots, Search search) -> decltype(search()) {
    try {
      if (trying_without_ && std::ranges::count(roots, ruleset().game().rules().start) > 0)
        start_in_earnest();
      return search();
    } catch (const general::EffortSpent&) {
      start_in_earnest();
      return search();
    }
  }

  SearchOptions options_;
  bool trying_without_ = false;
  std::unique_ptr<LemmaSet> lemmas_;
  std::optional<GeneralSolver> search_;
  std::optional<Unused> unused_hints_;
};

}  // namespace

std::unique_ptr<GameSolver> make_general_solver(const Ruleset& ruleset,
                                                const SearchOptions& options,
                                                const Budget& budget) {
  return std::make_unique<GeneralMethod>(ruleset, options, budget);
}

}  // namespace winproof
