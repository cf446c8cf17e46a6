#include "app/replay/replay_scene.hpp"

#include "app/hud/forms.hpp"
#include "app/replay/timeline.hpp"
#include "app/text/text.hpp"

namespace muster::app {

Next ReplayScene::show(const FrameInput& input) {
  // In this order, a player that ends between the two calls still shows its world.
  const Status status = player_->status();
  if (Frame first = battlefield_ ? Frame{} : player_->frame(); first.world) {
    battlefield_.emplace(*shell_, *player_, std::move(first), AtEnd::keep_showing);
    battlefield_->add(std::make_unique<Timeline>(*player_));
  }
  Next next = Next::stay;
  if (battlefield_) {
    next = battlefield_->show(input);
  } else {
    shell_->draw_backdrop(input);
    const Dialog dialog{"opening", tr("replay.opening"), scaled(420, 0)};
    if (footer() == Answer::back) next = Next::leave;
  }
  if (status.stage != Stage::ended) return next;
  if (!status.message.empty()) shell_->report_problem(status.message);
  return Next::leave;
}

}  // namespace muster::app
