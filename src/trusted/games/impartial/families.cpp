#include "trusted/games/families.hpp"

#include "trusted/games/heaps/heap_game.hpp"
#include "trusted/games/impartial/grid_games.hpp"
#include "trusted/games/impartial/move_graph.hpp"

namespace winproof {
namespace {

template <typename Kind>
std::unique_ptr<Ruleset> load_impartial(GameSource source) {
  return std::make_unique<Kind>(std::move(source));
}

Family heap_family(std::string name, std::string usage, std::string summary) {
  return {.name = std::move(name),
          .usage = std::move(usage),
          .summary = std::move(summary),
          .load = load_impartial<HeapRuleset>,
          .options = {"heaps", "heap-count", "misere", "nim-heap"}};
}

}  // namespace

std::vector<Family> impartial_families() {
  return {heap_family("nim", "nim", "Take any number from one heap; give --heaps 3,4,5"),
          heap_family("subtract", "subtract:1,2,3", "Take one of these numbers from one heap"),
          heap_family("octal", "octal:0.77", "Take from a heap and split it, as the code allows"),
          heap_family("grundy", "grundy", "Split a heap into two unequal parts"),
          heap_family("wythoff", "wythoff", "Take from one of two heaps, or equally from both"),
          {.name = "chomp",
           .usage = "chomp:COLSxROWS",
           .summary = "Eat a cell and all beyond it; whoever must eat a1 loses",
           .load = load_impartial<ChompRuleset>,
           .options = {"misere"}},
          {.name = "cram",
           .usage = "cram:COLSxROWS",
           .summary = "Place dominoes either way round",
           .load = load_impartial<CramRuleset>,
           .options = {"misere", "blocked"}},
          {.name = "graph",
           .usage = "graph:FILE",
           .summary = "An impartial game as its moves, `from to` a line",
           .load = load_move_graph,
           .names_a_file = true,
           .options = {"misere", rows_option}}};
}

}  // namespace winproof
