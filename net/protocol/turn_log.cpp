#include "net/protocol/turn_log.hpp"

#include "net/protocol/packing.hpp"

namespace muster::net {

void TurnLog::append(const wire::Turn& turn) { receive(bytes_.size(), pack(turn)); }

void TurnLog::receive(u64 offset, std::span<const u8> slice) {
  constexpr std::size_t max_turn_bytes = 2 * (wire::Turn::max_own_bytes + wire::Turn::max_carried_bytes);
  if (broken_) return;
  const u64 before = bytes_.size();
  bytes_.receive(offset, slice);
  if (bytes_.size() == before) return;
  for (std::span<const u8> rest = bytes_.bytes(read_); !rest.empty();) {
    std::expected<wire::Turn, Unreadable> turn = unpack_front<wire::Turn>(rest);
    if (!turn || !may_follow(*turn)) {
      broken_ = turn || turn.error() == Unreadable::malformed || rest.size() > max_turn_bytes;
      return;
    }
    read_ = bytes_.size() - rest.size();
    ends_.push_back(read_);
    ++last_turn_;
    last_reported_ += static_cast<Tick>(turn->checksums.size());
    untaken_.push_back(std::move(*turn));
  }
}

wire::Turn TurnLog::take_turn() {
  wire::Turn turn = std::move(untaken_.front());
  untaken_.pop_front();
  return turn;
}

void TurnLog::forget_through(Tick tick) {
  for (; ends_.size() > last_turn_ - tick; ends_.pop_front()) bytes_.forget_before(ends_.front());
}

// Checksums must keep pace with turns, or a mismatch could go unseen and the others' lists grow without bound.
bool TurnLog::may_follow(const wire::Turn& turn) const {
  const u64 reported = u64{last_reported_} + turn.checksums.size();
  return turn.letters.size() <= wire::Turn::max_letters && reported <= last_turn_ && reported + max_lead > last_turn_;
}

}  // namespace muster::net
