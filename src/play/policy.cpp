#include "play/policy.hpp"

namespace winproof::play {
namespace {

class SingleMovePolicy : public Policy {
 public:
  explicit SingleMovePolicy(Move move) : move_(move) {}
  Move move() const override { return move_; }
  PolicyPointer after(Move /*move*/, PositionId /*position*/) const override { return nullptr; }

 private:
  Move move_;
};

}  // namespace

PolicyPointer single_move_policy(Move move) { return std::make_shared<SingleMovePolicy>(move); }

}  // namespace winproof::play
