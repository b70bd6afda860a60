// How much memory this process has, and may have.
#pragma once

#include <cstddef>
#include <string>

namespace winproof {

std::size_t resident_bytes();

// The machine's memory, or less if a control group says so, as under Slurm or in a container.
// `membership` and `groups` are where Linux describes those.
std::size_t available_bytes(const std::string& membership = "/proc/self/cgroup",
                            const std::string& groups = "/sys/fs/cgroup");

}  // namespace winproof
