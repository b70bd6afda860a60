#include "sat/drat/source.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <vector>

#include "sat/drat/decompress.hpp"
#include "trusted/text/text.hpp"

namespace winproof::drat {
namespace {

class FileSource final : public Source {
 public:
  FileSource(const std::string& path, const Budget& budget)
      : name_(source_name(path)),
        budget_(budget),
        file_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_NONBLOCK)) {
    if (file_ < 0) fail();
  }
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  ~FileSource() override { close(file_); }

  std::size_t read(std::span<char> buffer) override {
    std::size_t filled = 0;
    while (filled < buffer.size() && !ended_) {
      budget_.poll();
      // A silent pipe must not outlast the budget.
      constexpr int milliseconds = 50;
      pollfd request{file_, POLLIN, 0};
      if (poll(&request, 1, milliseconds) <= 0) continue;
      const ssize_t count = ::read(file_, &buffer[filled], buffer.size() - filled);
      if (count < 0 && errno != EINTR && errno != EAGAIN) fail();
      if (count > 0) filled += static_cast<std::size_t>(count);
      ended_ = count == 0;
    }
    return filled;
  }

 private:
  [[noreturn]] void fail() const {
    throw BadInput(name_ + ": cannot read: " + std::strerror(errno));
  }

  std::string name_;
  const Budget& budget_;
  int file_;
  bool ended_ = false;
};

// Lets a stream's first bytes be seen before they are read.
class Lookahead final : public Source {
 public:
  explicit Lookahead(std::unique_ptr<Source> source) : source_(std::move(source)) {}

  std::string_view start() {
    constexpr std::size_t longest_signature = 6;
    const std::size_t held = held_.size();
    held_.resize(std::max(held, longest_signature));
    held_.resize(held + source_->read(std::span(held_).subspan(held)));
    return held_;
  }

  void put_back(std::span<const char> bytes) { held_.insert(0, bytes.data(), bytes.size()); }

  std::size_t read(std::span<char> buffer) override {
    const std::size_t count = held_.copy(buffer.data(), buffer.size());
    held_.erase(0, count);
    return count + source_->read(buffer.subspan(count));
  }

 private:
  std::unique_ptr<Source> source_;
  std::string held_;
};

// Reads streams that follow one another too, as parallel compressors and `cat` make them.
class CompressedSource final : public Source {
 public:
  CompressedSource(std::unique_ptr<Lookahead> packed, std::string name, const Budget& budget)
      : packed_(std::move(packed)), name_(std::move(name)), budget_(budget) {}

  std::size_t read(std::span<char> buffer) override {
    std::span<char> out = buffer;
    while (!out.empty() && (stream_ != nullptr || open_stream())) {
      budget_.poll();
      if (in_.empty()) in_ = std::span(chunk_).first(packed_->read(chunk_));
      const std::size_t before = in_.size() + out.size();
      const Decompressor::State state = stream_->step(in_, out);
      if (state == Decompressor::State::Corrupt) fail("is corrupt");
      if (state == Decompressor::State::Ended) {
        stream_.reset();
      } else if (in_.size() + out.size() == before) {
        fail("is cut short");
      }
    }
    return buffer.size() - out.size();
  }

 private:
  bool open_stream() {
    packed_->put_back(in_);
    in_ = {};
    const std::string_view start = packed_->start();
    if (start.empty() || start[0] == 0) return false;  // zeros are padding
    stream_ = decompressor_for(start);
    if (stream_ == nullptr) fail("is followed by other data");
    return true;
  }

  [[noreturn]] void fail(const char* cause) const {
    throw Damaged(name_ + ": the compressed data " + cause);
  }

  std::unique_ptr<Lookahead> packed_;
  std::string name_;
  const Budget& budget_;
  std::unique_ptr<Decompressor> stream_;
  std::vector<char> chunk_ = std::vector<char>(std::size_t{1} << 16U);
  std::span<char> in_;
};

// UTF-16, which PowerShell's `>` writes. What is not ASCII can only be in a comment.
class WideSource final : public Source {
 public:
  explicit WideSource(std::unique_ptr<Source> wide) : wide_(std::move(wide)), pairs_(2) {
    wide_->read(pairs_);
    low_ = pairs_[0] == '\xFF' ? 0 : 1;
  }

  std::size_t read(std::span<char> buffer) override {
    pairs_.resize(2 * buffer.size());
    const std::size_t count = wide_->read(pairs_) / 2;
    for (std::size_t i = 0; i < count; ++i) {
      buffer[i] = pairs_[2 * i + 1 - low_] == 0 ? pairs_[2 * i + low_] : '?';
    }
    return count;
  }

 private:
  std::unique_ptr<Source> wide_;
  std::vector<char> pairs_;
  std::size_t low_ = 0;  // which byte of a pair is the low one
};

}  // namespace

std::unique_ptr<Source> open_source(const std::string& path, const Budget& budget) {
  auto file = std::make_unique<Lookahead>(std::make_unique<FileSource>(path, budget));
  const std::string_view start = file->start();
  if (decompressor_for(start) != nullptr) {
    return std::make_unique<CompressedSource>(std::move(file), source_name(path), budget);
  }
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    return std::make_unique<WideSource>(std::move(file));
  }
  return file;
}

std::string source_name(const std::string& path) {
  return path == "-" ? "standard input" : printable(path);
}

}  // namespace winproof::drat
