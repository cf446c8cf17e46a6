#pragma once

#include <deque>

#include "app/audio/speaker.hpp"
#include "app/match/room.hpp"
#include "render/colour.hpp"

namespace muster::app {

/// What has been said and has happened in a room, from its lobby through all its matches.
class ChatLog {
 public:
  struct Entry {
    Line line;
    /// The speaker's, when it was said.
    render::Colour colour;
    float age_seconds = 0;
  };

  /// Call it once a frame.
  void catch_up(Room& room, const RoomView& view, Speaker& speaker, float seconds);
  /// Oldest first.
  const std::deque<Entry>& entries() const { return entries_; }

  /// The last lines, to scroll through, in the rest of the line.
  void show(float height) const;

 private:
  std::deque<Entry> entries_;
  sim::u64 last_serial_ = 0;
};

/// A chat line or a notice, wrapped at the panel's edge. A ping shows nothing.
void show_entry(const ChatLog::Entry& entry);

}  // namespace muster::app
