// Scripts that run the parts of a job under Slurm and GNU parallel. They do not name the folder.
#pragma once

#include <cstddef>
#include <string>

namespace winproof::parts {

// Shell commands, as typed in the present folder.
struct Launchers {
  std::string slurm;
  std::string parallel;
  std::string merge;
};

Launchers write_launchers(const std::string& folder, std::size_t parts);

}  // namespace winproof::parts
