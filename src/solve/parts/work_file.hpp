// The one format of jobs, parts and checkpoints: a task, a label, a plan, and what has been proved.
// docs/specification.md specifies it.
#pragma once

#include <functional>
#include <sstream>
#include <string>

#include "solve/parts/plan.hpp"
#include "trusted/games/load.hpp"

namespace winproof::parts {

// Throws Rejected if the file is damaged, and BadInput if it cannot be read or has a later format.
class WorkFile {
 public:
  WorkFile(const std::string& path, const Budget& budget);

  // Builds the game.
  LoadedGame game() const;
  bool has_rules_of(const Ruleset& ruleset) const;
  // Whether a search for the task can take over the proofs. Those without lemmas serve any.
  bool has_lemmas_of(const Task& task) const;
  // A digest of the whole file.
  std::string fingerprint() const;
  // Passes on the proofs, each after the kernel has checked it. Call it once.
  void teach(Searcher& searcher);
  // The same within a Searcher::Reading.
  void teach_records(Searcher& searcher);

  Position position;
  bool all_moves = false;
  const Method* method = nullptr;
  SearchOptions search;  // only its lemmas
  std::string label;     // ties a part to its job and its index
  Plan plan;

 private:
  bool has_lemmas_ = false;  // it is version 2
  std::istringstream stream_;
  Decoder in_;
  GameSource source_;
};

using RecordWriter = std::function<void(CertificateWriter&)>;

std::string work_file_bytes(const Task& task, const std::string& label, const Plan& plan,
                            bool has_segments, const RecordWriter& write_records);
// What WorkFile::fingerprint() will say.
std::string fingerprint_of(std::string_view bytes);

// An older file stays as it was unless the new one is whole.
void put_work_file(const std::string& path, std::string_view bytes, const Budget& budget);
inline void write_work_file(const std::string& path, const Task& task, const std::string& label,
                            const Plan& plan, const RecordWriter& write_records,
                            const Budget& budget) {
  put_work_file(path, work_file_bytes(task, label, plan, false, write_records), budget);
}

// Zero if there is no such file.
std::uint64_t file_bytes(const std::string& path);
bool file_exists(const std::string& path);

}  // namespace winproof::parts
