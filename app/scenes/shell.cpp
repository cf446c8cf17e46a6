#include "app/scenes/shell.hpp"

#include "app/hud/theme.hpp"

namespace muster::app {

Shell::Shell(Presence presence, PeerOptions peer)
    : peer_(std::move(peer)),
      display_(presence),
      speaker_(presence == Presence::on_screen ? open_speaker() : std::make_unique<Speaker>()) {}

PeerOptions Shell::peer() const {
  PeerOptions options = peer_;
  if (options.name.empty()) options.name = settings_.player_name;
  return options;
}

void Shell::draw_backdrop(const FrameInput& /*input*/) {
  render::draw_to_screen(display_.window().pixels());
  render::clear(theme::well);
}

bool Shell::show_frame() {
  std::ranges::move(opened_, std::back_inserter(scenes_));
  opened_.clear();
  set_language(settings_.language);
  speaker_->set_volume(static_cast<float>(settings_.volume_percent) / 100);
  const Next next = scenes_.back()->show(display_.begin_frame(settings_));
  // The widgets point at the scene's textures until they are drawn.
  display_.end_frame();
  if (next == Next::leave && scenes_.size() == 1 && opened_.empty()) return false;
  if (next == Next::leave) scenes_.pop_back();
  return !display_.closing();
}

void Shell::photograph(const std::filesystem::path& file) {
  // A panel takes a frame to find its size, and another to find its place.
  for (const std::filesystem::path& written : {std::filesystem::path{}, file}) {
    FrameInput input = display_.begin_frame(settings_);
    input.photographed = true;
    if (!scenes_.empty()) scenes_.back()->show(input);
    display_.end_frame(written);
  }
}

}  // namespace muster::app
