// A growing array that moves to a scratch file once it outgrows its share of memory.
#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <vector>

namespace winproof::connection {

// A nameless file in the folder for temporary files, mapped into memory. Throws LimitReached.
class ScratchFile {
 public:
  explicit ScratchFile(std::size_t most_resident);
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile();

  // Returns its new address.
  void* grow(std::size_t bytes);

  // Call it before each access. When too many blocks are in memory, it lets them all go.
  void touch(std::size_t offset) {
    if (!touched_[offset / block]) admit(offset / block);
  }

 private:
  static constexpr std::size_t block = 1U << 16U;  // what Linux maps at one page fault
  void admit(std::size_t number);

  int descriptor_ = -1;
  void* address_ = nullptr;
  std::size_t bytes_ = 0;
  std::size_t most_blocks_;
  std::size_t blocks_ = 0;
  std::vector<bool> touched_;
};

// As with a vector, growth moves the items. One thread at a time may use it, even to read.
template <typename T>
class Spool {
 public:
  explicit Spool(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  std::size_t size() const { return size_; }
  std::size_t resident_bytes() const { return file_ ? most_bytes_ : size_ * sizeof(T); }

  std::span<T> at(std::size_t first, std::size_t count) const {
    if (file_ && count > 0) file_->touch(first * sizeof(T));
    return items_.subspan(first, count);
  }
  T& operator[](std::size_t index) const { return at(index, 1)[0]; }

  // They must lie elsewhere.
  void append(std::span<const T> more) {
    if (size_ + more.size() > items_.size()) reserve(2 * (size_ + more.size()));
    std::ranges::copy(more, at(size_, more.size()).begin());
    size_ += more.size();
  }

  void truncate(std::size_t size) { size_ = size; }

 private:
  void reserve(std::size_t count) {
    if (!file_ && count * sizeof(T) <= most_bytes_) {
      memory_.resize(count);
      items_ = memory_;
      return;
    }
    auto fresh = file_ ? nullptr : std::make_unique<ScratchFile>(most_bytes_);
    items_ = {static_cast<T*>((fresh ? fresh : file_)->grow(count * sizeof(T))), count};
    if (!fresh) return;
    file_ = std::move(fresh);
    for (std::size_t i = 0; i < size_; ++i) (*this)[i] = memory_[i];
    memory_ = std::vector<T>();
  }

  std::size_t most_bytes_;
  std::size_t size_ = 0;
  std::span<T> items_;  // in one of these two
  std::vector<T> memory_;
  std::unique_ptr<ScratchFile> file_;
};

}  // namespace winproof::connection
