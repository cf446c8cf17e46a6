#pragma once

#include "app/editor/model/workbench.hpp"
#include "sim/math/random.hpp"

namespace muster::app::editor {

/// Uses the editor's tools at random.
class EditorMonkey {
 public:
  EditorMonkey(Document& document, const sim::Rules& rules, sim::u64 seed)
      : bench(document, rules, {}), document_(&document), rules_(&rules), random_(seed) {}

  /// One drag with any tool, or one editing key.
  void use_a_tool();
  /// What the dialogs do: a resize, new titles, a trigger, or a name for an object.
  void use_a_form();
  void do_anything();

  Workbench bench;

 private:
  render::Point any_place();
  sim::TileRect any_area();
  sim::Trigger any_trigger();

  Document* document_;
  const sim::Rules* rules_;
  sim::Random random_;
};

}  // namespace muster::app::editor
