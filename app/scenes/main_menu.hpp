#pragma once

#include "app/files/content.hpp"
#include "app/scenes/match_scene.hpp"

namespace muster::app {

/// Sets up matches beside a picture of the chosen map, and shows each one that it starts.
class MainMenu : public Scene {
 public:
  explicit MainMenu(Shell& shell);

  Next show(const FrameInput& input) override;

 private:
  const sim::Map& map() const { return *maps_[map_].map; }
  void draw_map(const FrameInput& input);
  Next show_form();
  void show_setup_fields();
  Role role() const;
  void start();

  Shell* shell_;
  std::vector<ShippedMap> maps_;
  render::DrawCost cost_;
  std::optional<render::TerrainPass> preview_;

  // The form. Choices are indexes into the lists of their labels.
  int way_ = 0;
  int mode_ = 0;
  std::size_t map_ = 0;
  int players_ = 2;
  int bots_ = 1;
  int level_ = static_cast<int>(sim::BotLevel::normal);
  int sides_ = 0;
  int army_ = 1000;
  std::string address_;
  std::string error_;
};

}  // namespace muster::app
