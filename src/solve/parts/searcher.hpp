// What long solves need from a solver: to stop and go on, and to pass on what it has proved.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solve/methods.hpp"
#include "trusted/check/decoder.hpp"

namespace winproof::parts {

// What the certificate is to claim in the end.
struct Task {
  const Ruleset& ruleset;
  Position position;
  bool all_moves;
  const Method& method;  // a resumable one
  SearchOptions search = {};
};

// Can `player` force a win? The answer is who gets their way, so a draw goes to the opponent.
struct Question {
  Position position;
  Player player;
};

// A move that may yet get the mover their way, and how hard it looks to prove or refute that.
struct Prospect {
  Move move;
  double to_prove;
  double to_refute;
  bool dominated;  // refuting another move is likely to refute this one too
};

struct Solution {
  std::string certificate;
  std::optional<Move> best;
  SearchReport report = {};
};

// Says when to stop. It may be called from another thread.
using Until = std::function<bool()>;
Until after_cpu_seconds(double seconds);

// Every method throws LimitReached when the budget runs out, except that saving still works then.
class Searcher {
 public:
  Searcher() = default;
  Searcher(const Searcher&) = delete;
  Searcher& operator=(const Searcher&) = delete;
  virtual ~Searcher() = default;

  // Whether a player who cannot force a win may still avoid a loss.
  virtual bool has_draws() const = 0;

  // Goes on where it left off, and always searches a little.
  virtual std::optional<Player> attempt(const Question& question, const Until& until) = 0;
  // The answer, if it follows from what is known by looking about one move ahead.
  virtual std::optional<Player> glance(const Question& question) = 0;
  // The places of the questions, in the order in which to settle them. It tells the place and the
  // answer of any that it settles on the way.
  using OnAnswer = std::function<void(std::size_t, Player)>;
  virtual std::vector<std::size_t> easiest_first(std::span<const Question> questions,
                                                 const OnAnswer& on_answer);
  // For a question that was just left open.
  virtual std::vector<Prospect> prospects(const Question& question) = 0;
  // The same for two questions only if a proof of one serves for the other.
  virtual Bits key(const Question& question) const = 0;

  // Writes records of everything that was dear to prove, or of the answers to some questions.
  virtual void save_all(CertificateWriter& writer) = 0;
  virtual void save(std::span<const Question> answered, CertificateWriter& writer) = 0;
  // Takes over the body of one such record, once the kernel has checked it. `earlier` has what it
  // has kept of the same file's theorems. Throws Rejected.
  virtual void learn(Record record, Decoder& in, std::vector<Theorem>& earlier) = 0;

  // A searcher that can seal what it has saved leaves that out of its later records, which cite it.
  virtual bool can_seal() const { return false; }
  virtual void save_unsealed(CertificateWriter& writer) { save_all(writer); }
  virtual void seal() {}
  virtual void unseal() {}

  // While one of these lives, a record may cite those before it.
  struct Reading {
    explicit Reading(Searcher& reader) : searcher(reader) {}
    Reading(const Reading&) = delete;
    Reading& operator=(const Reading&) = delete;
    ~Reading() { searcher.end_reading(); }
    Searcher& searcher;
  };
  virtual void end_reading() {}

  // The questions must decide the task.
  virtual Solution certify(std::span<const Question> answered) = 0;
};

// The task and the budget must outlive the searcher.
std::unique_ptr<Searcher> make_searcher(const Task& task, const Budget& budget);

}  // namespace winproof::parts
