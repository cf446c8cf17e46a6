#pragma once

#include "app/editor/model/document.hpp"
#include "net/protocol/events.hpp"

namespace muster::app::editor {

struct Coauthor {
  net::PeerId id = 0;
  /// Plain text, which may be empty.
  std::string name;
  std::optional<Tile> cursor;
};

net::Bytes patch_message(const Patch& patch);
net::Bytes cursor_message(std::optional<Tile> cursor);

/// The state of a room in which a map is edited: the same on every peer after each step.
struct EditRoom {
  /// Throws `sim::DataError`.
  static EditRoom unpack(std::span<const u8> bytes);
  net::Bytes pack() const;

  /// Returns the step's patches. One that cannot be read comes as an empty one.
  std::vector<Arrival> apply(const net::Step& step, net::PeerId self);
  net::PeerSet peers() const;

  sim::Map map;
  /// In the order in which they came.
  std::vector<Coauthor> authors;
  /// Of all that patches have changed so far.
  u64 checksum = 0;
};

}  // namespace muster::app::editor
