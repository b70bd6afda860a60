#include "validate/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <cerrno>
#include <csignal>
#include <thread>
#include <utility>

#include "trusted/kernel/core/limits.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr Limit child_line{"bytes in a line from an engine", 1U << 20U};
constexpr std::size_t kept_error_bytes = 2000;

void close_descriptor(int& descriptor) {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

struct Pipe {
  Pipe() {
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw LimitReached("no pipe: " + last_error());
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    for (int& end : ends) close_descriptor(end);
  }

  int take(std::size_t end) { return std::exchange(ends.at(end), -1); }

  std::array<int, 2> ends{-1, -1};
};

// Between fork and exec, where only system calls are safe. A failure's errno goes to `report`.
[[noreturn]] void become(char* const* words, const std::array<int, 3>& streams, int report) {
  setpgid(0, 0);
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // NOLINT(cppcoreguidelines-pro-type-vararg)
#endif
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_DFL);
  for (std::size_t i = 0; i < streams.size(); ++i) dup2(streams[i], static_cast<int>(i));
  execvp(words[0], words);
  const int error = errno;
  _exit(::write(report, &error, sizeof error) < 0 ? 126 : 127);
}

}  // namespace

std::vector<std::string> split_command(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < command.size(); ++i) {
    const char letter = command[i];
    if (quote == 0 && (letter == ' ' || letter == '\t' || letter == '\n')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    const char next = i + 1 < command.size() ? command[i + 1] : '\0';
    const bool escapes = quote == 0 ? next != 0 : quote == '"' && (next == '"' || next == '\\');
    if (letter == '\\' && escapes) {
      words.back() += command[++i];
    } else if (quote == 0 ? letter == '\'' || letter == '"' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) throw BadInput("the engine's command has a quote that is not closed");
  if (words.empty()) throw BadInput("the engine's command is empty");
  return words;
}

ChildProcess::ChildProcess(std::vector<std::string> words, const Budget& budget) : budget_(budget) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  Pipe input;
  Pipe output;
  Pipe errors;
  Pipe report;
  id_ = fork();
  if (id_ < 0) throw LimitReached("the engine cannot be started: " + last_error());
  if (id_ == 0)
    become(pointers.data(), {input.ends[0], output.ends[1], errors.ends[1]}, report.ends[1]);
  close_descriptor(report.ends[1]);
  if (int error = 0; read(report.ends[0], &error, sizeof error) > 0) {
    waitpid(id_, nullptr, 0);
    errno = error;
    const std::string cause = last_error();
    throw BadInput("the engine " + in_quotes(words[0]) + " cannot be started: " + cause);
  }
  input_ = input.take(1);
  outputs_ = {output.take(0), errors.take(0)};
  fcntl(input_, F_SETFL, O_NONBLOCK);
}

ChildProcess::~ChildProcess() {
  // The leader is not reaped before this, so its number still names our group and no other.
  kill(-id_, SIGKILL);
  kill(id_, SIGKILL);
  while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
  }
  close_descriptor(input_);
  for (int& output : outputs_) close_descriptor(output);
}

// Takes in whatever the program has written. False if there is no point in waiting longer.
bool ChildProcess::wait(Clock::time_point deadline, bool to_write) {
  budget_.poll();
  if (outputs_[0] < 0 || Clock::now() > deadline) return false;
  std::array<pollfd, 3> watched{
      {{outputs_[0], POLLIN, 0}, {outputs_[1], POLLIN, 0}, {to_write ? input_ : -1, POLLOUT, 0}}};
  // Its own children may hold the pipes open after it has gone.
  const bool gone = !exit_text().empty();
  if (poll(watched.data(), watched.size(), gone ? 0 : 20) == 0) return !gone;
  for (std::size_t i = 0; i < outputs_.size(); ++i) {
    if (watched[i].revents == 0) continue;
    std::array<char, 4096> bytes{};
    const ssize_t size = read(outputs_[i], bytes.data(), bytes.size());
    if (size > 0) (i == 0 ? unread_ : errors_).append(bytes.data(), static_cast<std::size_t>(size));
    if (size == 0) close_descriptor(outputs_[i]);
  }
  if (errors_.size() > kept_error_bytes) errors_.erase(0, errors_.size() - kept_error_bytes);
  child_line.check(unread_.size());
  return true;
}

bool ChildProcess::write(std::string_view text, Clock::time_point deadline) {
  for (;;) {
    const ssize_t size = ::write(input_, text.data(), text.size());
    if (size < 0 && errno != EAGAIN && errno != EINTR) return false;
    if (size > 0) text.remove_prefix(static_cast<std::size_t>(size));
    if (text.empty()) return true;
    if (!wait(deadline, true)) return false;
  }
}

std::optional<std::string> ChildProcess::read_line(Clock::time_point deadline) {
  while (unread_.find('\n') == std::string::npos) {
    if (!wait(deadline, false)) return std::nullopt;
  }
  const std::size_t end = unread_.find('\n');
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

void ChildProcess::close_input() { close_descriptor(input_); }

void ChildProcess::finish() {
  close_input();
  const Clock::time_point deadline = Clock::now() + std::chrono::seconds(1);
  while (wait(deadline, false)) unread_.clear();
  ending();
}

std::string ChildProcess::exit_text() const {
  siginfo_t info{};
  if (waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
      info.si_pid == 0)
    return {};
  return (info.si_code == CLD_EXITED ? "exited with status " : "crashed with signal ") +
         std::to_string(info.si_status);
}

std::string ChildProcess::ending() {
  // The pipes of a dying process close a moment before its status is known.
  for (int round = 0; round < 40 && exit_text().empty(); ++round) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  const std::string text = exit_text();
  return text.empty() && outputs_[0] < 0 ? "closed its output" : text;
}

}  // namespace winproof
