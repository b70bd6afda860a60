// Alpha-beta with a null window, made to be fast on compiled rules. It makes all the children of a
// position at once, and looks each up before it searches any (Plaat and others, 1996).
//
// Threads share the table of results, and all start at the root. After the first child of a node,
// each puts off the children that another is busy with (Weill's ABDADA, 1996).
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "search/general/contest.hpp"
#include "search/general/hints.hpp"

namespace winproof::general {

class Dive {
 public:
  // The hints may be null.
  Dive(Expander& expander, Move move_count, Results& results, const Hints* hints,
       const Budget& budget);
  Dive(const Dive&) = delete;
  Dive& operator=(const Dive&) = delete;
  ~Dive();

  // Until the root, which is not over, is in the table; or for about that many expansions. This
  // thread first calls `beforehand`, while any others begin.
  void run(Row root, const Contest& contest, std::uint64_t expansions,
           const std::function<void()>& beforehand);

  // It met a fault in the rules or a very long line, which only a Line can deal with.
  bool gave_up() const;
  std::uint64_t expansions() const;
  // The positions that were open when the last run was stopped, one after another.
  std::vector<Word> unfinished() const;

 private:
  struct Shared;
  class Worker;

  Expander& expander_;
  std::unique_ptr<Shared> shared_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace winproof::general
