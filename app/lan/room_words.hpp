#pragma once

#include "app/match/room.hpp"
#include "render/colour.hpp"

// The window's words for what happens in a room.
namespace muster::app {

/// Empty for what another panel tells.
std::string notice_text(const std::string& name, const RoomNotice& notice);
/// Why this peer is out, and what to do about it. Empty if it is not, or left of its own accord.
std::string farewell_text(const RoomView& view);

/// Says what others can type to reach this computer, and asks the system only now and then.
class OwnAddresses {
 public:
  /// A `port` of 0 is left out.
  const std::string& text(const std::string& network_interface, sim::u16 port);

 private:
  std::string text_;
  std::chrono::steady_clock::time_point stale_at_;
};

struct Tinted {
  std::string text;
  render::Colour colour;
};

/// Its round trip, or what is wrong with it.
Tinted link_text(const MemberView& member);
/// Whether it has been quiet for long enough to say so.
bool is_silent(const MemberView& member);

}  // namespace muster::app
