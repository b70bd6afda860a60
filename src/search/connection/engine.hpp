// The search on bare graphs, whatever their size. solver.hpp puts a game's positions on top.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "emit/zone_writer.hpp"
#include "trusted/check/budget.hpp"

namespace winproof::connection {

// Both graphs have the same cells, and every full board meets exactly one of the two goals.
struct Goals {
  std::array<const Graph*, 2> graphs;
  std::array<ZoneGoal::Kind, 2> kinds;
};

struct Problem {
  std::array<Bits, 2> stones;
  Player mover = Player::First;
};

struct Answer {
  Player winner = Player::First;
  std::optional<Move> key;    // the move that the winner's link needs first, if it needs one
  std::size_t result_id = 0;  // names the link to transcribe()
  Bits owned;                 // the stones that it needs, with the key
  Bits zone;                  // those, and its carrier
};

struct Statistics {
  std::uint64_t nodes = 0;        // positions analysed; with one thread, the same in every run
  std::uint64_t collections = 0;  // times that the table was thinned to stay within memory
};

// A move that may still win, with estimates of the work to prove that it does, and that it does
// not.
struct Prospect {
  Move move = 0;
  float to_win = 1;
  float to_lose = 1;
  bool dominated = false;
};

class Engine {
 public:
  Engine() = default;
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  virtual ~Engine() = default;

  // Fills in `answers` as it goes, so that they survive a LimitReached. Stops early, leaving some
  // empty, once it has analysed `most_nodes` more positions.
  virtual void solve(std::span<const Problem> problems, std::span<std::optional<Answer>> answers,
                     std::uint64_t most_nodes) = 0;

  Answer solve_one(const Problem& problem) {
    std::optional<Answer> answer;
    solve(std::span(&problem, 1), std::span(&answer, 1), ~std::uint64_t{0});
    return answer.value();
  }

  // The lines that these results need, all of one player, and the number of each result's own.
  // A stream is good until the next search or lesson.
  virtual ZoneStream transcribe(std::span<const std::size_t> result_ids,
                                std::vector<std::uint32_t>& numbers) const = 0;

  // The lines of the player's facts that took at least `least_work` nodes, but for sealed ones.
  virtual ZoneStream unsealed(Player player, std::uint32_t least_work) const = 0;
  // Later streams cite those lines by their numbers, and go on from the last.
  virtual void seal(std::uint32_t least_work) = 0;
  virtual void unseal() = 0;

  // Takes over lines, which may cite the player's earlier ones until the lesson ends.
  virtual void learn(Player player, std::span<const ZoneLine> lines) = 0;
  virtual void end_lesson() = 0;

  // The most promising first. Empty unless a search has expanded the position and left it open.
  virtual std::vector<Prospect> prospects(const Problem& problem) = 0;

  virtual Statistics statistics() const = 0;
};

// The graphs and the budget must outlive the engine.
std::unique_ptr<Engine> make_engine(const Goals& goals, const Budget& budget);

// Each size of bitboard is compiled in a file of its own.
template <std::size_t Words>
std::unique_ptr<Engine> make_engine_of(const Goals& goals, const Budget& budget);

}  // namespace winproof::connection
