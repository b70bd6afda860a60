// A solve that can be killed at any moment, and goes on from its folder when it is run again.
#pragma once

#include "solve/parts/session.hpp"

namespace winproof::parts {

inline std::string checkpoint_in(const std::string& folder) { return folder + "/checkpoint.work"; }

struct ResumableSolution {
  Solution solution;
  bool resumed = false;
};

ResumableSolution solve_resumably(const Task& task, const std::string& folder,
                                  const Saving& options, const Budget& budget);

}  // namespace winproof::parts
