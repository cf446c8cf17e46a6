#pragma once

#include "app/editor/model/checker.hpp"
#include "app/editor/model/workbench.hpp"
#include "app/editor/together/collaboration.hpp"
#include "app/hud/forms.hpp"
#include "app/scenes/shell.hpp"
#include "render/camera.hpp"
#include "render/map_renderer.hpp"

namespace muster::app::editor {

struct Switches {
  bool panels = true;
  bool grid = false;
  bool territory = false;
};

/// What the editor's panels read and act on, for one frame.
struct Context {
  Shell& shell;
  const sim::Rules& rules;
  Document& document;
  Workbench& bench;
  render::MapRenderer& renderer;
  render::Camera& camera;
  const CheckReport& report;
  /// Present while the map is open to the LAN.
  const std::optional<CollaborationView>& together;
  Switches& switches;

  const sim::Map& map() const { return document.map(); }
  std::string key_label(KeyAction action) const { return shell.settings().keys.label(action); }
};

/// A dialog over the editor, which gets no keys meanwhile.
class Form {
 public:
  virtual ~Form() = default;
  virtual Next show(const Context& context) = 0;
  /// It has stepped aside until an area has been dragged out on the map.
  virtual bool wants_area() const { return false; }
  virtual void take_area(const TileRect& /*area*/) {}
};

}  // namespace muster::app::editor
