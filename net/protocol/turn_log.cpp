#include "net/protocol/turn_log.hpp"

namespace muster::net {
namespace {

constexpr std::size_t max_early_slices = 64;
/// A full turn, with the few bytes that frame each message.
constexpr std::size_t max_entry_bytes = max_turn_bytes + 8 * max_turn_messages;

}  // namespace

void TurnLog::append(wire::Entry entry) {
  wire::append_entry(entry, bytes_);
  read_ = bytes_.size();
  add(std::move(entry));
}

void TurnLog::receive(u64 offset, std::span<const u8> slice) {
  if (end_) return;
  if (offset > size()) {
    early_[offset].assign(slice.begin(), slice.end());
    if (early_.size() > max_early_slices) early_.erase(std::prev(early_.end()));
    return;
  }
  extend(offset, slice);
  for (auto next = early_.begin(); next != early_.end() && next->first <= size(); next = early_.erase(next)) {
    extend(next->first, next->second);
  }
  read_entries();
}

void TurnLog::forget_before(Tick tick) {
  for (; first_checksum_ < tick && !checksums_.empty(); ++first_checksum_) checksums_.pop_front();
  u64 keep_from = first_offset_;
  for (; first_turn_ < tick && !turns_.empty(); ++first_turn_) {
    keep_from = turns_.front().end_offset;
    turns_.pop_front();
  }
  const auto dropped = static_cast<std::ptrdiff_t>(keep_from - first_offset_);
  bytes_.erase(bytes_.begin(), bytes_.begin() + dropped);
  read_ -= dropped;
  first_offset_ = keep_from;
}

std::span<const u8> TurnLog::bytes_from(u64 offset) const {
  if (offset < first_offset_ || offset > size()) return {};
  return std::span(bytes_).subspan(static_cast<std::size_t>(offset - first_offset_));
}

void TurnLog::extend(u64 offset, std::span<const u8> slice) {
  const u64 known = size() - offset;
  if (known < slice.size())
    bytes_.insert(bytes_.end(), slice.begin() + static_cast<std::ptrdiff_t>(known), slice.end());
}

void TurnLog::read_entries() {
  while (!end_ && read_ < bytes_.size()) {
    auto result = wire::read_entry(bytes_, read_);
    if (auto* entry = std::get_if<wire::Entry>(&result)) {
      if (!may_follow(*entry)) return close(Departed::Cause::broken);
      add(std::move(*entry));
    } else if (std::get<wire::NoEntry>(result) == wire::NoEntry::malformed || bytes_.size() - read_ > max_entry_bytes) {
      close(Departed::Cause::broken);
    } else {
      return;
    }
  }
}

// Turns and checksums must keep pace, or the log could grow without bound and a mismatch go unseen.
bool TurnLog::may_follow(const wire::Entry& entry) const {
  if (std::holds_alternative<wire::Turn>(entry)) return last_turn() + 1 < checksum_count() + max_lead;
  if (std::holds_alternative<wire::Checksum>(entry)) return checksum_count() <= last_turn();
  return true;
}

void TurnLog::add(wire::Entry entry) {
  if (auto* turn = std::get_if<wire::Turn>(&entry)) {
    turns_.push_back({std::move(*turn), first_offset_ + read_});
  } else if (const auto* checksum = std::get_if<wire::Checksum>(&entry)) {
    checksums_.push_back(checksum->value);
  } else {
    close(Departed::Cause::quit);
  }
}

}  // namespace muster::net
