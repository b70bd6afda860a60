#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <sstream>

#include "support/catch.hpp"
#include "support/scratch.hpp"
#include "trusted/check/program.hpp"

namespace winproof::testing::forced_end {

TEST_CASE("a call that is ended by force gives no verdict, and says how far it got") {
  const Scratch folder;
  const std::string output = folder.path("output");
  const auto never_returns = [](const Arguments&, const Budget& budget) -> Answer {
    Budget(&budget).leave_word("a1 is settled");
    for (;;) pause();
  };
  std::fflush(stdout);
  const pid_t child = fork();
  if (child == 0) {
    if (std::freopen(output.c_str(), "w", stdout) == nullptr) _exit(1);
    _exit(run_program("test", {}, {"--timeout", "0.1"}, never_returns));
  }
  int status = 0;
  REQUIRE(waitpid(child, &status, 0) == child);
  CHECK(WEXITSTATUS(status) == 3);
  std::ostringstream said;
  said << std::ifstream(output).rdbuf();
  CHECK_THAT(said.str(), Catch::Contains("--timeout; a1 is settled"));
}

}  // namespace winproof::testing::forced_end
