#include "net/protocol/byte_log.hpp"

namespace muster::net {

void ByteLog::receive(u64 offset, std::span<const u8> slice) {
  constexpr std::size_t max_early_slices = 160;
  if (offset > size()) {
    if (offset - size() > window_bytes) return;
    if (Bytes& held = early_[offset]; held.size() < slice.size()) held.assign_range(slice);
    if (early_.size() > max_early_slices) early_.erase(std::prev(early_.end()));
    return;
  }
  extend(offset, slice);
  for (auto next = early_.begin(); next != early_.end() && next->first <= size(); next = early_.erase(next)) {
    extend(next->first, next->second);
  }
}

void ByteLog::forget_before(u64 offset) {
  if (offset <= first_offset_ || offset - first_offset_ < bytes_.size() / 2) return;
  bytes_.erase(bytes_.begin(), bytes_.begin() + static_cast<std::ptrdiff_t>(offset - first_offset_));
  first_offset_ = offset;
  if (bytes_.capacity() > 4 * (bytes_.size() + window_bytes)) bytes_.shrink_to_fit();
}

std::span<const u8> ByteLog::bytes(u64 from, u64 to) const {
  to = std::min(to, size());
  if (from < first_offset_ || from > to) return {};
  return std::span(bytes_).subspan(static_cast<std::size_t>(from - first_offset_), static_cast<std::size_t>(to - from));
}

void ByteLog::extend(u64 offset, std::span<const u8> slice) {
  const u64 known = size() - offset;
  if (known >= slice.size()) return;
  bytes_.append_range(slice.subspan(known));
}

Feed::Range Feed::next(u64 acknowledged, u64 end, Duration patience, Time now) {
  if (acknowledged >= end) return {};
  Range range{acknowledged, acknowledged + std::min<u64>(end - acknowledged, ByteLog::window_bytes)};
  const bool is_short = end - acknowledged <= short_bytes_;
  const bool overdue = now >= check_at_ && acknowledged < expected_;
  if (!is_short && !overdue) range.from = std::clamp(sent_, range.from, range.to);
  sent_ = range.to;
  if (overdue || acknowledged >= expected_) {
    expected_ = sent_;
    check_at_ = now + patience;
  }
  return range;
}

}  // namespace muster::net
