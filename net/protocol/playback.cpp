#include "net/protocol/playback.hpp"

#include <utility>

namespace muster::net {

const Step* Playback::advance(Time due, Time now) {
  if (ready_ || owed_ != Owed::nothing) return nullptr;
  if (handed_at_) usual_work_ += (now - *std::exchange(handed_at_, std::nullopt) - usual_work_) / 8;
  if (queue_.empty()) {
    if (now >= due && !waiting_since_) waiting_since_ = now;
    return nullptr;
  }
  if (std::holds_alternative<Step>(queue_.front()) && now < due) return nullptr;
  ready_ = std::move(queue_.front());
  queue_.pop_front();
  handed_at_ = now;
  auto* step = std::get_if<Step>(&*ready_);
  if (step == nullptr) return nullptr;
  step->stalled = stalled(now);
  step->backlog = static_cast<u32>(queue_.size());
  running_in_ = step->epoch;
  stepped_at_ = now;
  waiting_since_.reset();
  return step;
}

Time Playback::deadline(Time due) const {
  return ready_ || owed_ != Owed::nothing || (queue_.empty() && waiting_since_) ? never : due;
}

std::optional<Event> Playback::take_event() {
  if (ready_ && std::holds_alternative<Step>(*ready_)) owed_ = Owed::checksum;
  if (ready_ && std::holds_alternative<StateWanted>(*ready_)) owed_ = Owed::state;
  return std::exchange(ready_, std::nullopt);
}

bool Playback::finish_step(std::optional<u64> checksum) {
  if (owed_ != Owed::checksum) return false;
  owed_ = Owed::nothing;
  ++ran_;
  ran_in_ = running_in_;
  checksums_.push_back(checksum ? short_checksum(*checksum) : 0);
  return true;
}

bool Playback::finish_state() {
  if (owed_ != Owed::state) return false;
  owed_ = Owed::nothing;
  return true;
}

std::vector<u32> Playback::checksums_after(Tick tick) const {
  std::vector<u32> checksums;
  while (++tick <= ran_) checksums.push_back(tick < first_checksum_ ? 0 : checksums_[tick - first_checksum_]);
  return checksums;
}

void Playback::forget_checksums_through(Tick tick) {
  for (; first_checksum_ <= tick && !checksums_.empty(); ++first_checksum_) checksums_.pop_front();
}

}  // namespace muster::net
