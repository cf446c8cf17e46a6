#pragma once

#include "app/lan/chat_log.hpp"
#include "app/lan/map_picker.hpp"
#include "app/lan/room_words.hpp"
#include "app/scenes/shell.hpp"

namespace muster::app {

/// Sets up a room's next match, on the LAN or alone.
class LobbyScreen {
 public:
  /// All must outlive it, and the last two be kept up to date.
  LobbyScreen(Shell& shell, Room& room, const RoomView& view, const ChatLog& log)
      : shell_(&shell), room_(&room), view_(&view), log_(&log) {}

  /// The view must have a local member. True once the player has chosen to leave.
  bool show();

 private:
  bool may_set_up() const { return view_->local()->leader && !view_->resumes_at; }
  void show_people(float height);
  void show_map();
  void show_settings();
  bool show_footer();
  std::string status_text() const;

  Shell* shell_;
  Room* room_;
  const RoomView* view_;
  const ChatLog* log_;
  MapPicture picture_;
  std::optional<MapPicker> picker_;
  /// It stays for one more frame, whose widgets point at its picture.
  bool picker_closed_ = false;
  std::string draft_;
  bool focuses_chat_ = false;
  OwnAddresses addresses_;
};

}  // namespace muster::app
