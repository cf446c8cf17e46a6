#include "net/protocol/chronicle.hpp"

#include "net/protocol/packing.hpp"

namespace muster::net {

// The same bytes may already have begun to arrive from another peer.
void Chronicle::write(Tick tick, const wire::Record& record) {
  const Bytes bytes = pack(record);
  log_.receive(read_, bytes);
  read_ += bytes.size();
  unsettled_.push_back({tick, read_});
}

void Chronicle::settle_through(Tick tick) {
  for (; !unsettled_.empty() && unsettled_.front().tick <= tick; unsettled_.pop_front()) {
    settled_ = unsettled_.front().end;
  }
}

void Chronicle::receive(const wire::Slice& slice) {
  constexpr std::size_t max_record_bytes = std::size_t{8} << 20U;
  if (log_.size() - read_ > max_record_bytes) broken_ = true;
  if (!broken_) log_.receive(slice.offset, slice.bytes);
}

std::optional<wire::Record> Chronicle::read() {
  std::optional<wire::Record> record = record_at(read_);
  if (!record) return std::nullopt;
  settled_ = read_;
  unsettled_.clear();
  return record;
}

bool Chronicle::holds_decision() {
  searched_ = std::max(searched_, read_);
  while (decision_end_ <= read_) {
    const std::optional<wire::Record> record = record_at(searched_);
    if (!record) return false;
    if (std::holds_alternative<wire::Proposal>(*record)) decision_end_ = searched_;
  }
  return true;
}

std::optional<wire::Record> Chronicle::record_at(u64& offset) {
  std::span<const u8> rest = log_.bytes(offset);
  if (rest.empty()) return std::nullopt;
  std::expected<wire::Record, Unreadable> record = unpack_front<wire::Record>(rest);
  if (!record) {
    broken_ = broken_ || record.error() == Unreadable::malformed;
    return std::nullopt;
  }
  offset = log_.size() - rest.size();
  return std::move(*record);
}

}  // namespace muster::net
