// Another program, spoken to line by line.
#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "trusted/check/budget.hpp"

namespace winproof {

// The words of a command line, with quotes and backslashes as in a shell, but nothing expanded.
// Throws BadInput.
std::vector<std::string> split_command(std::string_view command);

// It runs in a process group of its own, all of which is killed with this object.
class ChildProcess {
 public:
  using Clock = std::chrono::steady_clock;

  // No shell is involved. Throws BadInput if the program cannot be started.
  ChildProcess(std::vector<std::string> words, const Budget& budget);
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess();

  // These give up at the deadline, or once the program has gone; ending() then says which.
  bool write(std::string_view text, Clock::time_point deadline);
  std::optional<std::string> read_line(Clock::time_point deadline);

  void close_input();
  // Closes its input, and gives it a moment to leave by itself.
  void finish();

  // How the program ended, or nothing if it still runs.
  std::string ending();
  // The last of what it wrote to standard error.
  const std::string& errors() const { return errors_; }

 private:
  bool wait(Clock::time_point deadline, bool to_write);
  std::string exit_text() const;

  const Budget& budget_;
  pid_t id_ = -1;
  int input_ = -1;
  std::array<int, 2> outputs_{-1, -1};  // its standard output and error; -1 once they end
  std::string unread_;
  std::string errors_;
};

}  // namespace winproof
