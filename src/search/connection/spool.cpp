#include "search/connection/spool.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

#include "trusted/kernel/core/error.hpp"
#include "trusted/text/text.hpp"

namespace winproof::connection {
namespace {

std::string scratch_folder() {
  const char* chosen = std::getenv("TMPDIR");
  return chosen != nullptr && *chosen != 0 ? chosen : "/tmp";
}

[[noreturn]] void no_scratch_file(int error) {
  throw LimitReached("the proof does not fit in the memory allowed, nor in " +
                     printable(scratch_folder()) + ": " + std::generic_category().message(error) +
                     "; TMPDIR can name another folder");
}

}  // namespace

ScratchFile::ScratchFile(std::size_t most_resident) : most_blocks_(most_resident / block + 4) {
  std::string path = scratch_folder() + "/winproof-XXXXXX";
  descriptor_ = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor_ < 0) no_scratch_file(errno);
  unlink(path.c_str());
}

ScratchFile::~ScratchFile() {
  if (address_ != nullptr) munmap(address_, bytes_);
  close(descriptor_);
}

// The space is taken now, since a full disk would later show only as SIGBUS.
void* ScratchFile::grow(std::size_t bytes) {
  if (const int error = posix_fallocate(descriptor_, 0, static_cast<off_t>(bytes))) {
    no_scratch_file(error);
  }
  void* address = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, descriptor_, 0);
  if (address == MAP_FAILED) no_scratch_file(errno);
  if (address_ != nullptr) munmap(address_, bytes_);
  address_ = address;
  bytes_ = bytes;
  touched_.assign(bytes / block + 1, false);
  blocks_ = 0;
  return address_;
}

void ScratchFile::admit(std::size_t number) {
  if (++blocks_ > most_blocks_) {
    madvise(address_, bytes_, MADV_DONTNEED);
    touched_.assign(touched_.size(), false);
    blocks_ = 1;
  }
  touched_[number] = true;
}

}  // namespace winproof::connection
