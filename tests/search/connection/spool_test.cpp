#include "search/connection/spool.hpp"

#include <cstdlib>

#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "trusted/check/memory.hpp"

namespace winproof::testing::spooling {

using connection::Spool;

TEST_CASE("a spool keeps its items in a scratch file, and few of them in memory") {
  constexpr std::uint64_t count = 8U << 20U;
  [[maybe_unused]] const std::size_t before = resident_bytes();
  Spool<std::uint64_t> spool(1U << 20U);
  for (std::uint64_t i = 0; i < count; i += 2) spool.append(std::array{i, i + 1});
  std::uint64_t wrong = 0;
  for (std::uint64_t i = 0; i < count; i += 97) wrong += spool[i] == i ? 0 : 1;
  CHECK(wrong == 0);
  CHECK(spool.resident_bytes() == 1U << 20U);
#ifndef __SANITIZE_THREAD__  // it keeps a shadow of every page
  CHECK(resident_bytes() < before + count * sizeof(std::uint64_t) / 2);
#endif
}

TEST_CASE("a spool with nowhere to go names the folder, and keeps what it has") {
  const Scratch folder;
  const char* usual = std::getenv("TMPDIR");
  const std::string restored = usual != nullptr ? usual : "/tmp";
  setenv("TMPDIR", folder.path("missing").c_str(), 1);
  Spool<int> spool(64);
  spool.append(std::array{1, 2, 3});
  CHECK_FAILS(spool.append(std::vector(100, 0)), "missing: No such file or directory");
  setenv("TMPDIR", restored.c_str(), 1);
  CHECK(spool.size() == 3);
  CHECK(spool[2] == 3);
}

}  // namespace winproof::testing::spooling
