#include "solve/parts/work_file.hpp"

#include <chrono>
#include <filesystem>
#include <fstream>

#include "solve/parts/whole_script.hpp"
#include "trusted/check/pin.hpp"
#include "trusted/check/records.hpp"
#include "trusted/text/output_file.hpp"
#include "trusted/text/sha256.hpp"
#include "trusted/text/text.hpp"

namespace winproof::parts {
namespace {

constexpr std::string_view work_magic = "winproof-work ";
constexpr std::string_view work_header = "winproof-work 1\n";
// Only after segments, or for a task with lemmas, or whose game has some that it is not to use.
constexpr std::string_view work_header_2 = "winproof-work 2\n";
constexpr Record head_record{'w'};
constexpr Record end_record{'.'};
constexpr const char* malformed_head = "its task or plan is malformed";

// What follows the first line.
std::string read_container(const std::string& path, bool& is_version_2) {
  require_not_an_output(path);
  std::ifstream file(path, std::ios::binary);
  if (!file) throw BadInput(printable(path) + ": cannot be read: " + last_error());
  std::string header(work_header.size(), '\0');
  file.read(header.data(), static_cast<std::streamsize>(header.size()));
  const char version = header[work_magic.size()];
  if (header.starts_with(work_magic) && version > '2' && version <= '9') {
    throw BadInput(printable(path) +
                   ": its format is later than this winproof reads (versions 1 and 2)");
  }
  is_version_2 = header == work_header_2;
  require(is_version_2 || header == work_header, "it is not a winproof work file");
  std::ostringstream rest;
  rest << file.rdbuf();
  return std::move(rest).str();
}

const Method& read_method(Decoder& in) {
  const std::uint64_t code = in.number();
  for (const Method& method : methods()) {
    if (method.resumable && method.resumable->code == code) return method;
  }
  throw Rejected(malformed_head);
}

Subgoal read_subgoal(Decoder& in) {
  Subgoal subgoal{read_player(in), read_player(in), in.below(2, malformed_head), {}};
  for (std::size_t left = in.below(1U << 20U, malformed_head); left > 0; --left) {
    subgoal.moves.push_back(in.below<Move>(1ULL << 32U, malformed_head));
  }
  require(subgoal.given <= subgoal.moves.size(), malformed_head);
  return subgoal;
}

void pack_plan(Packer& out, const Plan& plan) {
  out.number(plan.size());
  for (const Part& part : plan) {
    out.number(part.size());
    for (const Subgoal& subgoal : part) {
      out.number(index_of(subgoal.asked));
      out.number(index_of(subgoal.favourite));
      out.number(subgoal.given);
      out.number(subgoal.moves.size());
      for (const Move move : subgoal.moves) out.number(move);
    }
  }
}

std::string script_of(const Task& task) {
  return task.search.lemmas ? whole_script(*task.search.lemmas, task.ruleset) : "";
}

// A killed writer leaves its temporary file. A recent one may belong to a twin that is running.
void remove_leftovers(const std::filesystem::path& path) {
  namespace fs = std::filesystem;
  const auto stale = fs::file_time_type::clock::now() - std::chrono::hours(1);
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(path.parent_path(), ignored)) {
    const fs::path& other = entry.path();
    const bool ours = other.filename().string().starts_with(path.filename().string() + ".");
    if (other.extension() != ".tmp" || !ours) continue;
    if (entry.last_write_time(ignored) < stale) fs::remove(other, ignored);
  }
}

}  // namespace

WorkFile::WorkFile(const std::string& path, const Budget& budget)
    : stream_(read_container(path, has_lemmas_)), in_(stream_, budget), source_(read_source(in_)) {
  require(Record{in_.byte()} == head_record, malformed_head);
  position = in_.bits(in_.below(1U << 24U, malformed_head));
  all_moves = in_.below(2, malformed_head) == 1;
  method = &read_method(in_);
  if (has_lemmas_) {
    search.shipped_lemmas = in_.below(2, malformed_head) == 1;
    if (std::string script = in_.text(); !script.empty())
      search.lemmas = {"the lemmas in " + path, std::move(script)};
  }
  label = in_.text();
  plan.resize(in_.below(part_count.most + 1, malformed_head));
  for (Part& part : plan) {
    for (std::uint64_t left = in_.number(); left > 0; --left) part.push_back(read_subgoal(in_));
  }
}

LoadedGame WorkFile::game() const {
  LoadedGame loaded{load_ruleset(source_), position};
  const Game& rules = loaded.ruleset->game();
  require(position.width() == rules.position_width() && rules.holds(rules.rules().valid, position),
          "its position is not one of its game");
  return loaded;
}

bool WorkFile::has_rules_of(const Ruleset& ruleset) const {
  const GameSource& other = ruleset.source();
  if (source_.family != other.family || source_.options != other.options) return false;
  if (source_.argument == other.argument && source_.text == other.text) return true;
  try {
    pin_rules(load_ruleset(source_)->game(), ruleset.game());
    return true;
  } catch (const Rejected&) {
    return false;
  }
}

bool WorkFile::has_lemmas_of(const Task& task) const {
  return !has_lemmas_ || method->name != "general" ||
         (search.shipped_lemmas == task.search.shipped_lemmas &&
          (search.lemmas ? search.lemmas->text : "") == script_of(task));
}

std::string WorkFile::fingerprint() const { return sha256(stream_.view()); }

void WorkFile::teach(Searcher& searcher) {
  const Searcher::Reading reading(searcher);
  teach_records(searcher);
}

void WorkFile::teach_records(Searcher& searcher) {
  std::vector<Theorem> earlier;
  for (Record record{in_.byte()}; record != end_record; record = Record{in_.byte()}) {
    searcher.learn(record, in_, earlier);
  }
  in_.finish();
}

std::string work_file_bytes(const Task& task, const std::string& label, const Plan& plan,
                            bool has_segments, const RecordWriter& write_records) {
  CertificateWriter writer(task.ruleset);
  Packer& out = writer.begin_claim(head_record);
  out.number(task.position.width());
  out.bits(task.position);
  out.number(task.all_moves ? 1 : 0);
  out.number(task.method.resumable.value().code);
  const bool has_lemmas =
      task.method.name == "general" && (task.search.lemmas || shipped_lemmas(task.ruleset));
  if (has_lemmas || has_segments) {
    out.number(task.search.shipped_lemmas ? 1 : 0);
    out.text(script_of(task));
  }
  out.text(label);
  pack_plan(out, plan);
  write_records(writer);
  return std::string(has_lemmas || has_segments ? work_header_2 : work_header) +
         writer.begin_claim(end_record).finish();
}

std::string fingerprint_of(std::string_view bytes) {
  return sha256(bytes.substr(work_header.size()));
}

void put_work_file(const std::string& path, std::string_view bytes, const Budget& budget) {
  remove_leftovers(path);
  const Budget::Finishing whole(budget);
  write_file(path, bytes);
}

std::uint64_t file_bytes(const std::string& path) {
  std::error_code error;
  const std::uint64_t size = std::filesystem::file_size(path, error);
  return error ? 0 : size;
}

bool file_exists(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

}  // namespace winproof::parts
