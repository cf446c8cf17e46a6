#include "net/protocol/transfer.hpp"

namespace muster::net {

std::span<const u8> chunk_of(std::span<const u8> whole, u32 index) {
  const u64 offset = u64{index} * wire::chunk_bytes;
  if (offset >= whole.size()) return {};
  const std::span<const u8> rest = whole.subspan(static_cast<std::size_t>(offset));
  return rest.first(std::min(rest.size(), wire::chunk_bytes));
}

Download::Download(std::size_t size) : bytes_(size), held_((size + wire::chunk_bytes - 1) / wire::chunk_bytes) {}

std::vector<u32> Download::ask() {
  asked_.clear();
  for (u32 index = first_lacking_; index < held_.size() && asked_.size() < wire::max_chunks_asked; ++index) {
    if (!held_[index]) asked_.push_back(index);
  }
  return asked_;
}

bool Download::receive(u32 index, std::span<const u8> chunk) {
  if (index >= held_.size() || held_[index] || chunk.size() != chunk_of(bytes_, index).size()) return false;
  std::ranges::copy(chunk, &bytes_[index * wire::chunk_bytes]);
  held_[index] = true;
  while (!complete() && held_[first_lacking_]) ++first_lacking_;
  return std::erase(asked_, index) > 0 && asked_.empty();
}

}  // namespace muster::net
