#include "sat/drat/propagator.hpp"

#include <algorithm>
#include <limits>

namespace winproof::drat {

Propagator::Propagator(ProofLog& log)
    : log_(log),
      value_(log.variables().codes()),
      origin_(value_.size() / 2),
      trail_(value_.size() / 2),
      core_(value_.size()),
      spare_(value_.size()) {}

bool Propagator::attach(Place place) {
  const Clause clause = log_.at(place);
  clause.set(Status::Spare);
  if (clause.size() == 0) return false;
  // A false literal is watched only for want of others, and then the one that is undone first.
  constexpr std::uint32_t open = std::numeric_limits<std::uint32_t>::max();
  const auto rank = [&](Code code) { return is_false(code) ? position(code) : open; };
  for (Code* slot = clause.begin(); slot != clause.end() && slot != clause.begin() + 2; ++slot) {
    for (Code* other = slot + 1; other != clause.end() && is_false(*slot); ++other) {
      if (rank(*other) > rank(*slot)) std::swap(*slot, *other);
    }
  }
  watch(spare_, clause, place);
  if (is_false(clause[0])) return false;
  if (!is_true(clause[0]) && (clause.size() == 1 || is_false(clause[1]))) assign(clause[0], place);
  return true;
}

void Propagator::promote(Place place) {
  const Clause clause = log_.at(place);
  clause.set(Status::Core);
  watch(core_, clause, place);
}

void Propagator::watch(Watches& watches, Clause clause, Place place) {
  if (clause.size() < 2) return;
  watches[clause[0]].push_back({clause[1], place});
  watches[clause[1]].push_back({clause[0], place});
}

template <Status status>
Place Propagator::visit(Code falsified) {
  Watches& watches = status == Status::Core ? core_ : spare_;
  std::vector<Watch>& list = watches[falsified];
  const std::int8_t* const value = value_.data();
  Watch* kept = list.data();
  Watch* next = kept;
  Watch* const end = next + list.size();
  Place conflict = 0;
  while (next != end) {
    const Watch watch = *kept++ = *next++;
    if (value[watch.blocker] > 0) continue;
    const Clause clause = log_.at(watch.place);
    if (clause.status() != status) {
      --kept;
      continue;
    }
    const Code other = clause[0] ^ clause[1] ^ falsified;
    kept[-1].blocker = other;
    if (value[other] > 0) continue;
    Code* open = clause.begin() + 2;
    Code* const last = clause.end();
    while (open != last && value[*open] < 0) ++open;
    if (open != last && value[*open] > 0) {
      kept[-1].blocker = *open;
    } else if (open != last) {
      const Code replacement = *open;
      *open = falsified;
      clause[0] = other;
      clause[1] = replacement;
      watches[replacement].push_back({other, watch.place});
      --kept;
    } else if (value[other] < 0) {
      conflict = watch.place;
      break;
    } else {
      assign(other, watch.place);
      if constexpr (status == Status::Spare) {
        conflict = propagate_core();
        if (conflict != 0) break;
      }
    }
  }
  if (kept != next)
    list.erase(list.begin() + (kept - list.data()), list.begin() + (next - list.data()));
  return conflict;
}

Place Propagator::propagate_core() {
  Place conflict = 0;
  while (conflict == 0 && core_head_ < assigned_) {
    conflict = visit<Status::Core>(negated(trail_[core_head_++]));
  }
  return conflict;
}

Place Propagator::propagate() {
  Place conflict = propagate_core();
  while (conflict == 0 && spare_head_ < assigned_) {
    conflict = visit<Status::Spare>(negated(trail_[spare_head_++]));
  }
  return conflict;
}

void Propagator::backtrack(std::uint32_t position) {
  for (std::uint32_t i = position; i < assigned_; ++i) {
    value_[trail_[i]] = value_[negated(trail_[i])] = 0;
  }
  assigned_ = position;
  core_head_ = std::min(core_head_, position);
  spare_head_ = std::min(spare_head_, position);
}

void Propagator::drop_dormant_watches() {
  for (std::vector<Watch>& list : spare_) {
    std::erase_if(list,
                  [&](Watch watch) { return log_.at(watch.place).status() == Status::Dormant; });
  }
}

}  // namespace winproof::drat
