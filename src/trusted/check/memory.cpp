#include "trusted/check/memory.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace winproof {
namespace {

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGESIZE)); }

}  // namespace

std::size_t resident_bytes() {
  std::size_t size = 0;
  std::size_t resident = 0;
  std::ifstream("/proc/self/statm") >> size >> resident;
  return resident * page_bytes();
}

// Each line of the membership is ID:CONTROLLERS:GROUP. Every enclosing group's limit holds too.
std::size_t available_bytes(const std::string& membership, const std::string& groups) {
  std::size_t least = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
  std::ifstream lines(membership);
  for (std::string line; std::getline(lines, line);) {
    const bool unified = line.starts_with("0::");
    if (!unified && line.find("memory") > line.find('/')) continue;
    std::filesystem::path group = line.substr(std::min(line.find('/'), line.size()));
    for (bool more = true; more; group = group.parent_path()) {
      more = group.has_relative_path();
      std::ifstream file(unified ? groups + group.string() + "/memory.max"
                                 : groups + "/memory" + group.string() + "/memory.limit_in_bytes");
      if (std::size_t limit = 0; file >> limit) least = std::min(least, limit);
    }
  }
  return least;
}

}  // namespace winproof
