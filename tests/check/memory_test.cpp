#include "trusted/check/memory.hpp"

#include "support/catch.hpp"
#include "support/scratch.hpp"

namespace winproof::testing {
namespace {

TEST_CASE("the memory available is the least that any enclosing control group allows") {
  const Scratch system;
  const auto available = [&](const std::string& membership) {
    return available_bytes(system.file("cgroup", membership), system.path("groups"));
  };
  system.file("groups/job/memory.max", "3000000\n");
  system.file("groups/job/step/memory.max", "max\n");
  system.file("groups/memory/old/memory.limit_in_bytes", "2000000\n");
  CHECK(available("0::/job/step\n") == 3000000);
  CHECK(available("5:cpu:/job\n4:memory:/old\n") == 2000000);
  CHECK(available("5:cpu:/old\n") > 3000000);
  CHECK(available("0::/elsewhere\n") > 3000000);
}

}  // namespace
}  // namespace winproof::testing
