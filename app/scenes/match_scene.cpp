#include "app/scenes/match_scene.hpp"

#include "app/replay/save_panel.hpp"

namespace muster::app {

Next MatchScene::show(const FrameInput& input) {
  if (!battlefield_) {
    // In this order, a match that ends between the two calls still shows its world.
    const Status status = match_->status();
    Frame frame = match_->frame();
    if (!frame.world) {
      shell_->draw_backdrop(input);
      return show_lobby(status);
    }
    battlefield_.emplace(*shell_, *match_, std::move(frame), at_end_);
    battlefield_->add(std::make_unique<SavePanel>());
  }
  return battlefield_->show(input);
}

Next MatchScene::show_lobby(const Status& status) const {
  const bool ended = status.stage == Stage::ended;
  const Panel panel{"lobby", anchor::middle, scaled(560, 0)};
  centred_label("MUSTER", theme::accent, Font::title);
  centred_label(status.message, ended ? render::colours::bad : theme::text);
  ImGui::Dummy(im(scaled(0, 8)));
  for (const PeerStatus& peer : status.peers)
    centred_label(peer.name, peer.local ? theme::accent : theme::text, Font::strong);
  ImGui::Dummy(im(scaled(0, 8)));
  const bool leaves = ImGui::Button("Leave", {ImGui::GetContentRegionAvail().x, 0});
  return leaves || (ended && at_end_ == AtEnd::close) ? Next::leave : Next::stay;
}

}  // namespace muster::app
