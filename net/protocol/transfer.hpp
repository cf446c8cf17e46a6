#pragma once

#include "net/protocol/wire.hpp"

namespace muster::net {

/// The bytes of a chunk of `whole`; none if there is no such chunk.
std::span<const u8> chunk_of(std::span<const u8> whole, u32 index);

/// Collects a string of bytes a chunk at a time. The receiver asks for what it lacks, so the sender keeps no state.
class Download {
 public:
  explicit Download(std::size_t size);

  /// The first chunks that it lacks.
  std::vector<u32> ask();
  /// Returns true if that was the last of those asked for.
  bool receive(u32 index, std::span<const u8> chunk);

  bool complete() const { return first_lacking_ == held_.size(); }
  const Bytes& bytes() const { return bytes_; }

 private:
  Bytes bytes_;
  std::vector<bool> held_;
  u32 first_lacking_ = 0;
  std::vector<u32> asked_;
};

}  // namespace muster::net
