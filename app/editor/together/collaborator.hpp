#pragma once

#include "app/editor/together/edit_room.hpp"
#include "app/match/room.hpp"
#include "net/protocol/session.hpp"

namespace muster::app::editor {

/// One peer of a room in which a map is edited, without clock, thread or socket. Every peer is active, so any may
/// leave.
class Collaborator {
 public:
  /// The founder brings the map.
  explicit Collaborator(std::optional<sim::Map> map);

  void submit(const Patch& patch) { unconfirmed_.push_back(patch_message(patch)); }
  void point_at(std::optional<Tile> cursor) { cursor_ = cursor; }
  /// It quits once its patches have come back.
  void leave() { leaving_ = true; }

  /// Call `take_news` and `reply` after each event, and `reply` now and then without one.
  void take(const net::Event& event);
  void reply(net::Session& session);
  RoomNews take_news() { return std::exchange(news_, {}); }

  /// Null until this peer is in.
  const EditRoom* room() const { return entered_ ? &room_ : nullptr; }
  net::PeerId self() const { return self_; }
  bool is_settled() const { return unconfirmed_.empty(); }
  bool closed() const { return closed_; }
  const std::optional<Farewell>& farewell() const { return farewell_; }

 private:
  void handle(const net::Entered& entered);
  void handle(const net::StateWanted& /*wanted*/) { state_wanted_ = true; }
  void handle(const net::Step& step);
  void handle(const net::Closed& closed);

  EditRoom room_;
  bool founds_;
  bool entered_ = false;
  net::PeerId self_ = 0;
  RoomNews news_;

  std::deque<net::Bytes> unconfirmed_;
  /// How many of those the session has.
  std::size_t submitted_ = 0;
  std::optional<Tile> cursor_;
  std::optional<Tile> told_cursor_;
  bool state_wanted_ = false;
  bool step_open_ = false;
  bool leaving_ = false;
  bool closed_ = false;
  std::optional<Farewell> farewell_;
};

}  // namespace muster::app::editor
