#pragma once

#include "app/hud/hud.hpp"
#include "app/lan/chat_log.hpp"

namespace muster::app {

/// A match's chat and pings.
class ChatPanel : public HudPart {
 public:
  /// `room`, `view` and `log` must outlive it, and the last two be kept up to date.
  ChatPanel(Room& room, const RoomView& view, const ChatLog& log);

  bool handle(const HudContext& hud, const InputEvent& event) override;
  void show(const HudContext& hud) override;

 private:
  enum class Input : sim::u8 { closed, opening, typing };

  void show_recent() const;
  void show_input();
  void show_pings(const HudContext& hud);

  Room* room_;
  const RoomView* view_;
  const ChatLog* log_;
  Input input_ = Input::closed;
  Chat draft_;
  /// The serial of the last line from before the match.
  sim::u64 last_of_lobby_;
  sim::u64 last_announced_;
};

}  // namespace muster::app
