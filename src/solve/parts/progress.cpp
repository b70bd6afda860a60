#include "solve/parts/progress.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "trusted/text/text.hpp"

namespace winproof::parts {
namespace {

constexpr std::size_t digest_digits = 16;

std::string segment_path(const std::string& path, const std::string& digest) {
  return path + "." + digest + ".segment";
}

void teach_segment(const std::string& path, const std::string& digest, Searcher& searcher,
                   const Budget& budget) {
  require(digest.size() == digest_digits &&
              digest.find_first_not_of("0123456789abcdef") == std::string::npos,
          "its list of segments is malformed");
  const std::string name = segment_path(path, digest);
  try {
    require(file_exists(name), "it is missing");
    WorkFile segment(name, budget);
    require(segment.fingerprint().starts_with(digest), "it is another file");
    segment.teach_records(searcher);
  } catch (const Rejected& error) {
    throw Rejected(printable(name) + ": " + error.what());
  }
}

}  // namespace

void teach_progress(const std::string& path, WorkFile& file, Searcher& searcher,
                    const Budget& budget) {
  const Searcher::Reading reading(searcher);
  std::istringstream digests(file.label);
  for (std::string digest; digests >> digest;) teach_segment(path, digest, searcher, budget);
  file.teach_records(searcher);
}

std::string ProgressFile::bytes(Searcher& searcher) const {
  return work_file_bytes(task_, fmt::format("{}", fmt::join(segments_, " ")), {},
                         !segments_.empty(),
                         [&](CertificateWriter& writer) { searcher.save_unsealed(writer); });
}

void ProgressFile::save(Searcher& searcher) {
  // A twin of this run removes them when it first saves.
  const auto exists = [&](const std::string& digest) {
    return file_exists(segment_path(path_, digest));
  };
  if (!std::ranges::all_of(segments_, exists)) {
    segments_.clear();
    searcher.unseal();
  }
  std::string recent = bytes(searcher);
  if (recent.size() > segment_bytes_ && searcher.can_seal()) {
    const std::string digest = fingerprint_of(recent).substr(0, digest_digits);
    put_work_file(segment_path(path_, digest), recent, budget_);
    searcher.seal();
    segments_.push_back(digest);
    recent = bytes(searcher);
  }
  put_work_file(path_, recent, budget_);
  if (!std::exchange(saved_, true)) remove_other_segments();
}

void ProgressFile::remove() {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
  segments_.clear();
  remove_other_segments();
}

void ProgressFile::remove_other_segments() const {
  namespace fs = std::filesystem;
  const fs::path own = path_;
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(own.parent_path(), ignored)) {
    const fs::path stem = entry.path().stem();
    if (entry.path().extension() != ".segment" || stem.stem() != own.filename()) continue;
    if (std::ranges::count(segments_, stem.extension().string().substr(1)) == 0) {
      fs::remove(entry.path(), ignored);
    }
  }
}

}  // namespace winproof::parts
