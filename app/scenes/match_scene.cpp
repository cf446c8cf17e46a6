#include "app/scenes/match_scene.hpp"

#include "app/editor/doors.hpp"
#include "app/lan/chat_panel.hpp"
#include "app/lan/room_panel.hpp"
#include "app/lan/room_widgets.hpp"
#include "app/replay/save_panel.hpp"
#include "app/text/text.hpp"

namespace muster::app {

Next MatchScene::show(const FrameInput& input) {
  if (Room* const room = match_->room()) {
    view_ = room->view();
    chat_.catch_up(*room, view_, shell_->speaker(), input.seconds);
  }
  // A frame late, since the last one's widgets pointed at its textures.
  if (std::exchange(results_closed_, false)) battlefield_.reset();
  if (Frame frame = match_->frame();
      frame.world && view_.phase != RoomPhase::lobby && !(round_ && round_->has(frame))) {
    begin_round(std::move(frame));
  }
  if (!battlefield_) {
    shell_->draw_backdrop(input);
    return show_room();
  }
  if (std::exchange(paused_for_editor_, false)) match_->room()->ask(SetPaused{false});
  const Next next = battlefield_->show(input);
  if (std::ranges::any_of(input.events, [](const auto& event) { return is_press_of(event, KeyAction::play_test); }))
    open_editor();
  results_closed_ = next == Next::leave && view_.phase == RoomPhase::lobby;
  return results_closed_ ? Next::stay : next;
}

void MatchScene::begin_round(Frame first) {
  battlefield_.reset();
  round_.emplace(*match_, view_, first);
  battlefield_.emplace(*shell_, *round_, std::move(first), at_end_);
  auto saves = std::make_unique<SavePanel>();
  if (Room* const room = match_->room()) {
    battlefield_->add(std::make_unique<ChatPanel>(*room, view_, chat_));
    battlefield_->add(std::make_unique<RoomPanel>(*room, view_, *saves));
  }
  battlefield_->add(std::move(saves));
}

void MatchScene::open_editor() {
  if (match_->room() == nullptr || view_.port) return;
  paused_for_editor_ = !view_.paused_by;
  if (paused_for_editor_) match_->room()->ask(SetPaused{true});
  shell_->open(editor::editor_over_match(*shell_, *round_->frame().world->setup->map));
}

Next MatchScene::show_room() {
  bool leaves = false;
  if (view_.phase == RoomPhase::closed) {
    const std::string text = farewell_text(view_);
    leaves = text.empty() || at_end_ == AtEnd::close || show_failure(tr("room.out_title"), text);
  } else if (view_.reconnecting || view_.local() == nullptr) {
    leaves = show_connecting(view_);
  } else if (view_.phase == RoomPhase::lobby) {
    if (!lobby_) lobby_.emplace(*shell_, *match_->room(), view_, chat_);
    leaves = lobby_->show();
  } else {
    leaves = show_loading(view_);
  }
  return leaves ? Next::leave : Next::stay;
}

}  // namespace muster::app
