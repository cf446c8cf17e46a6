#pragma once

#include "app/editor/ui/context.hpp"

namespace muster::app::editor {

/// Marks the map: the grid, the axes, triggers' areas, starts, findings, the preview and the others' cursors. Sprites
/// go to `sprites`, and the rest under the widgets. `territory` is the picture of `CheckReport::territory`.
void add_marks(const Context& context, const render::Texture* territory, render::Sprites& sprites);

}  // namespace muster::app::editor
