#include "tests/app/editor_monkey.hpp"

#include "app/editor/model/triggers.hpp"

namespace muster::app::editor {

void EditorMonkey::use_a_tool() {
  Toolbox& tools = bench.tools;
  tools.terrain =
      static_cast<sim::Terrain>(random_.below(3) == 0 ? random_.below(sim::terrain_kinds) : random_.below(4));
  tools.brush = {static_cast<BrushShape>(random_.below(brush_shapes)), random_.between(1, 9)};
  tools.filled = random_.below(2) == 0;
  tools.ore_in_fields = random_.below(2) == 0;
  tools.seat = static_cast<sim::Seat>(random_.between(0, sim::neutral_seat));
  const auto type = static_cast<sim::TypeId>(random_.below(static_cast<u32>(rules_->types.size()) + 3));
  tools.type = type < rules_->types.size() ? type : type % 2 == 0 ? rules_->find_type("crate") : std::nullopt;
  bench.perform(action_of(static_cast<Tool>(random_.below(tool_count))));

  const std::vector<sim::MapObject>& objects = document_->map().objects;
  const Tile on_object = objects.empty() ? Tile{} : objects[random_.below(static_cast<u32>(objects.size()))].at;
  bench.point_at(tools.tool == Tool::move ? render::to_point(sim::middle_of(on_object)) : any_place());
  bench.press();
  for (u32 moves = 1 + random_.below(2); moves > 0; --moves) bench.point_at(any_place(), random_.below(4) == 0);
  bench.preview();
  bench.release();
  if (bench.selection() || tools.tool == Tool::paste) bench.perform(KeyAction::copy + random_.between(0, 5));
}

void EditorMonkey::use_a_form() {
  const sim::Map& map = document_->map();
  Sketch sketch = bench.new_sketch();
  switch (random_.below(6)) {
    case 0: {
      const TileRect area{random_.between(-5, 5), random_.between(-5, 5), random_.between(40, 56),
                          random_.between(40, 56)};
      document_->edit({.whole = std::make_shared<const sim::Map>(cropped(map, *rules_, area))}, "resize");
      return;
    }
    case 1:
      document_->edit({.titles = Titles{"Größe \"" + std::to_string(random_.below(99)), "名前\\", "'''\n# a.b"}},
                      "titles");
      return;
    case 2:
      if (!map.objects.empty()) {
        const u32 index = random_.below(static_cast<u32>(map.objects.size()));
        sim::MapObject object = map.objects[index];
        object.name = "thing_" + std::to_string(random_.below(9));
        sketch.change_object(index, object);
      }
      break;
    case 3:
      if (!map.triggers.empty()) {
        sketch.change_trigger(random_.below(static_cast<u32>(map.triggers.size())),
                              random_.below(2) == 0 ? std::optional{any_trigger()} : std::nullopt);
      }
      break;
    default: sketch.stamp({.triggers = {any_trigger()}}, {});
  }
  document_->edit(sketch.patch(), "form");
}

void EditorMonkey::do_anything() {
  const u32 choice = random_.below(20);
  if (choice < 2) {
    bench.perform(choice == 0 ? KeyAction::redo : KeyAction::undo);
  } else if (choice == 2) {
    bench.perform(KeyAction::next_symmetry);
  } else {
    choice < 7 ? use_a_form() : use_a_tool();
  }
}

render::Point EditorMonkey::any_place() {
  const sim::Map& map = document_->map();
  return render::Point{random_.between(-8, 2 * map.width + 8), random_.between(-8, 2 * map.height + 8)} / 2.0F;
}

sim::TileRect EditorMonkey::any_area() {
  return TileRect::square({random_.between(0, 24), random_.between(0, 24)}, random_.between(1, 9));
}

sim::Trigger EditorMonkey::any_trigger() {
  const sim::Map& map = document_->map();
  const auto named = std::ranges::find_if(map.objects, [](const auto& object) { return !object.name.empty(); });
  const Referents referents{any_area(), "tank", named == map.objects.end() ? "" : named->name, "Hello {0} %s"};
  sim::Trigger trigger = with_kind({}, static_cast<sim::TriggerKind>(random_.below(5)), referents);
  trigger.name = random_.below(2) == 0 ? "step" : "";
  trigger.after = map.triggers.empty() ? "" : map.triggers.front().name;
  for (u32 count = random_.below(3); count > 0; --count)
    trigger.actions.push_back(new_action(static_cast<sim::ActionKind>(random_.below(8)), referents));
  return trigger;
}

}  // namespace muster::app::editor
