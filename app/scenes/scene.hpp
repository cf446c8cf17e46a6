#pragma once

#include "app/input/input_event.hpp"
#include "render/terrain_pass.hpp"

namespace muster::app {

enum class Next : sim::u8 { stay, leave };

/// What fills the window for a while. See `Shell::open`.
class Scene {
 public:
  virtual ~Scene() = default;
  /// Takes one frame's input, draws to the screen and makes its widgets.
  virtual Next show(const FrameInput& input) = 0;
  virtual KeyScope key_scope() const { return KeyScope::game; }
  /// The player wants to close the window. A scene that objects is shown, to ask, and may then call `Shell::quit`.
  virtual bool objects_to_closing() { return false; }
};

inline render::TerrainPass::Patience patience_for(const FrameInput& input) {
  return input.photographed ? render::TerrainPass::Patience::all_pages : render::TerrainPass::Patience::few_pages;
}

}  // namespace muster::app
