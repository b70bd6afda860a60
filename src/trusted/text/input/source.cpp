#include "trusted/text/input/source.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <vector>

#include "trusted/text/decode.hpp"
#include "trusted/text/input/decompress.hpp"
#include "trusted/text/output_file.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

using Poll = std::function<void()>;

class FileSource final : public Source {
 public:
  FileSource(const std::string& path, Poll poll)
      : name_(source_name(path)),
        poll_(std::move(poll)),
        file_(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_NONBLOCK)) {
    if (file_ < 0) fail();
  }
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  ~FileSource() override { close(file_); }

  std::size_t read(std::span<char> buffer) override {
    std::size_t filled = 0;
    while (filled < buffer.size() && !ended_) {
      poll_();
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
    const std::string cause = last_error();
    throw BadInput(name_ + ": cannot read: " + cause);
  }

  std::string name_;
  Poll poll_;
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
  CompressedSource(std::unique_ptr<Lookahead> packed, std::string name, Poll poll)
      : packed_(std::move(packed)), name_(std::move(name)), poll_(std::move(poll)) {}

  std::size_t read(std::span<char> buffer) override {
    std::span<char> out = buffer;
    while (!out.empty() && (stream_ != nullptr || open_stream())) {
      poll_();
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
    // Zeros are padding: xz allows them between streams, and tapes leave them at the end.
    while (in_.empty() || in_[0] == 0) {
      if (in_.empty()) in_ = std::span(chunk_).first(packed_->read(chunk_));
      if (in_.empty()) return false;
      if (in_[0] == 0) in_ = in_.subspan(1);
    }
    packed_->put_back(in_);
    in_ = {};
    stream_ = decompressor_for(packed_->start());
    if (stream_ == nullptr) fail("is followed by other data");
    return true;
  }

  [[noreturn]] void fail(const char* cause) const {
    throw Damaged(name_ + ": the compressed data " + cause);
  }

  std::unique_ptr<Lookahead> packed_;
  std::string name_;
  Poll poll_;
  std::unique_ptr<Decompressor> stream_;
  std::vector<char> chunk_ = std::vector<char>(std::size_t{1} << 16U);
  std::span<char> in_;
};

}  // namespace

std::unique_ptr<Source> open_source(const std::string& path, const Poll& poll) {
  require_not_an_output(path == "-" ? "/dev/stdin" : path);
  const std::string name = source_name(path);
  auto file = std::make_unique<Lookahead>(std::make_unique<FileSource>(path, poll));
  if (decompressor_for(file->start()) != nullptr) {
    auto unpacked = std::make_unique<CompressedSource>(std::move(file), name, poll);
    file = std::make_unique<Lookahead>(std::move(unpacked));
  }
  const std::string_view start = file->start();
  if (const char* format = unread_format(start)) throw BadInput(name + ": the file is " + format);
  if (const auto charset = wide_charset(start)) return decoded(std::move(file), *charset, name);
  return file;
}

InputFile input_file(const std::string& path, const Poll& poll) {
  return {source_name(path), [=] { return open_source(path, poll); }};
}

InputFile input_text(std::string name, std::string text) {
  return {std::move(name), [kept = std::make_shared<const std::string>(std::move(text))] {
            return memory_source(*kept);
          }};
}

std::string source_name(const std::string& path) {
  return path == "-" ? "standard input" : printable(path);
}

}  // namespace winproof
