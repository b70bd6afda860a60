// A file of progress, with the segments that hold its older proofs. A save adds to those, and so
// costs only as much as is new.
#pragma once

#include "solve/parts/work_file.hpp"

namespace winproof::parts {

// Passes on the proofs of the file at `path` and of its segments. Throws Rejected.
void teach_progress(const std::string& path, WorkFile& file, Searcher& searcher,
                    const Budget& budget);

class ProgressFile {
 public:
  // Proofs become a segment once they take more than `segment_bytes`.
  ProgressFile(std::string path, const Task& task, std::size_t segment_bytes, const Budget& budget)
      : path_(std::move(path)), task_(task), segment_bytes_(segment_bytes), budget_(budget) {}

  const std::string& path() const { return path_; }

  // The first save writes all that the searcher knows, and removes the segments of other runs.
  void save(Searcher& searcher);
  void remove();

 private:
  std::string bytes(Searcher& searcher) const;
  void remove_other_segments() const;

  std::string path_;
  const Task& task_;
  std::size_t segment_bytes_;
  const Budget& budget_;
  std::vector<std::string> segments_;  // their digests
  bool saved_ = false;
};

}  // namespace winproof::parts
