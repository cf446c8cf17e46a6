#include "app/editor/ui/trigger_form.hpp"

#include "app/editor/ui/controls.hpp"
#include "app/hud/words.hpp"
#include "sim/data/map_faults.hpp"
#include "sim/data/toml_value.hpp"

namespace muster::app::editor {
namespace {

// In the order of their enums.
constexpr auto condition_keys = std::to_array<std::string_view>(
    {"editor.when_time", "editor.when_entered", "editor.when_destroyed", "editor.when_owns", "editor.when_mined"});
constexpr auto deed_keys =
    std::to_array<std::string_view>({"editor.do_spawn", "editor.do_message", "editor.do_reveal", "editor.do_grant",
                                     "editor.do_damage", "editor.do_remove", "editor.do_win", "editor.do_goal"});

template <class Kind>
bool kind_combo(std::span<const std::string_view> keys, Kind& kind) {
  std::vector<std::string> names;
  for (const std::string_view key : keys) names.push_back(tr(key));
  auto chosen = static_cast<int>(kind);
  const bool changed = combo("kind", names, chosen);
  kind = static_cast<Kind>(chosen);
  return changed;
}

/// `shown` has a text for each of `names`.
void name_combo(const char* id, const std::vector<std::string>& names, const std::vector<std::string>& shown,
                std::string& name) {
  auto chosen = static_cast<int>(std::ranges::find(names, name) - names.begin());
  if (combo(id, shown, chosen)) name = names[chosen];
}

void show_type(const sim::Rules& rules, std::string& type) {
  std::vector<std::string> names;
  std::vector<std::string> shown;
  for (const sim::EntityType& one : rules.types) {
    names.push_back(one.name);
    shown.push_back(display_name(one.name));
  }
  field(tr("editor.type"));
  name_combo("type", names, shown, type);
}

std::vector<std::string> named_objects(const sim::Map& map) {
  std::vector<std::string> names;
  for (const sim::MapObject& object : map.objects) {
    if (!object.name.empty()) names.push_back(object.name);
  }
  return names;
}

void show_object(const sim::Map& map, std::string& object) {
  const std::vector<std::string> names = named_objects(map);
  field(tr("editor.object"));
  name_combo("object", names, names, object);
}

void show_amount(i32& amount, i32 most) {
  field(tr("editor.amount"));
  number_field("amount", amount, 1, most);
}

void show_seconds(const char* id, std::string_view name, sim::Tick& ticks, i32 least) {
  auto seconds = static_cast<i32>(ticks / sim::ticks_per_second);
  field(name);
  if (number_field(id, seconds, least, sim::max_trigger_time / sim::ticks_per_second))
    ticks = seconds * sim::ticks_per_second;
}

}  // namespace

std::string trigger_title(const sim::Trigger& trigger) {
  std::string title = trigger.name;
  if (const std::vector<const std::string*> objects = objects_of(trigger); title.empty())
    title = objects.empty() ? tr(condition_keys[static_cast<u8>(trigger.when)]) : *objects.front();
  if (!trigger.actions.empty()) title += ": " + tr(deed_keys[static_cast<u8>(trigger.actions.front().kind)]);
  return trigger.actions.size() > 1 ? title + " …" : title;
}

TriggerForm::TriggerForm(std::optional<TileRect> area)
    : trigger_(with_kind({.actions = {{.text = tr("editor.first_message")}}},
                         area ? sim::TriggerKind::entered : sim::TriggerKind::time, {area.value_or(TileRect{})})) {}

Next TriggerForm::show(const Context& context) {
  if (wants_area()) {
    const Panel panel{"draw area", anchor::top};
    ImGui::AlignTextToFramePadding();
    label(tr("editor.drag_area"), theme::accent, Font::strong);
    ImGui::SameLine();
    if (button(tr("common.cancel")) || take_cancel_key()) awaited_area_ = nullptr;
    return Next::stay;
  }
  const Dialog dialog{"trigger", original_ ? tr("action.tool_trigger") : tr("editor.add_trigger"), scaled(1040, 560)};
  const float height = room_above_footer() - ImGui::GetTextLineHeightWithSpacing();
  ImGui::BeginChild("condition", {share_of_line(2) - scaled(20), height});
  show_condition(context);
  gap();
  const bool removes = original_ && button(tr("editor.remove_trigger"), Tone::danger);
  ImGui::EndChild();
  ImGui::SameLine(0, scaled(24));
  ImGui::BeginChild("actions", {0, height});
  show_actions(context);
  ImGui::EndChild();

  const std::string problem = objection(context.map());
  label(problem.empty() && refused_ ? tr("editor.refused") : problem, render::colours::bad);
  const Answer answer = footer(tr("editor.apply"), problem.empty());
  if (removes || answer == Answer::accept) return keep(context, removes ? std::nullopt : std::optional{trigger_});
  return answer == Answer::back ? Next::leave : Next::stay;
}

Referents TriggerForm::referents(const Context& context) const {
  const std::vector<const TileRect*> areas = areas_of(trigger_);
  const std::vector<std::string> objects = named_objects(context.map());
  const Point centre = render::to_rect(context.map().bounds()).clamp(context.camera.viewport().centre);
  const TileRect in_view = TileRect::square(sim::tile_at(render::to_vec2(centre)), 0).grown(4);
  return {areas.empty() ? in_view.clipped_to(context.map().bounds()) : *areas.front(), context.rules.types.front().name,
          objects.empty() ? "" : objects.front(), tr("editor.first_message")};
}

void TriggerForm::show_condition(const Context& context) {
  using enum sim::TriggerKind;
  heading(tr("editor.when"));
  if (sim::TriggerKind kind = trigger_.when; kind_combo(condition_keys, kind))
    trigger_ = with_kind(trigger_, kind, referents(context));
  const sim::TriggerKind when = trigger_.when;
  if (when == time) show_seconds("at", tr("editor.at_seconds"), trigger_.at, 0);
  if (when == entered) show_area(context, trigger_.area);
  if (when == destroyed) show_object(context.map(), trigger_.object);
  if (when == owns) show_type(context.rules, trigger_.type);
  if (when == owns || when == mined) show_amount(trigger_.amount, sim::max_amount);
  if (when != time && when != destroyed) {
    field(tr("editor.by"));
    seat_combo("by", trigger_.by, tr("editor.anyone"));
  }
  if (when != destroyed) {
    show_seconds("repeat", tr("editor.repeat_seconds"), trigger_.repeat, 0);
    hint(tr("editor.repeat_help"));
  }
  gap();
  field(tr("editor.name"));
  text_field("name", trigger_.name, {tr("editor.optional"), sim::max_name_length});
  std::vector<std::string> earlier{""};
  for (const sim::Trigger& other : context.map().triggers) {
    if (other == original_) break;
    if (!other.name.empty()) earlier.push_back(other.name);
  }
  std::vector<std::string> shown = earlier;
  shown.front() = tr("editor.from_the_start");
  field(tr("editor.after"));
  name_combo("after", earlier, shown, trigger_.after);
}

void TriggerForm::show_actions(const Context& context) {
  std::vector<sim::TriggerAction>& actions = trigger_.actions;
  heading(tr("editor.then"));
  std::optional<std::size_t> removed;
  for (std::size_t index = 0; index < actions.size(); ++index) {
    const IdScope scope{static_cast<int>(index)};
    ImGui::SetNextItemWidth(rest_of_line() - scaled(116));
    if (sim::ActionKind kind = actions[index].kind; kind_combo(deed_keys, kind))
      actions[index] = new_action(kind, referents(context));
    ImGui::SameLine();
    if (wide_button(tr("editor.remove"))) removed = index;
    show_action(context, actions[index]);
    gap();
  }
  if (removed) actions.erase(actions.begin() + static_cast<std::ptrdiff_t>(*removed));
  const EnabledIf enabled{actions.size() < sim::max_trigger_actions};
  if (wide_button(tr("editor.add_action"))) actions.push_back(new_action(sim::ActionKind::message, referents(context)));
}

void TriggerForm::show_action(const Context& context, sim::TriggerAction& action) {
  using enum sim::ActionKind;
  const sim::ActionKind kind = action.kind;
  if (kind == spawn) show_type(context.rules, action.type);
  if (kind == spawn || kind == grant || kind == damage)
    show_amount(action.amount, kind == spawn ? sim::max_spawn_count : sim::max_amount);
  if (kind == message || kind == goal) {
    field(tr("editor.text"));
    text_field("text", action.text, {.max_bytes = sim::max_message_length});
  }
  if (kind == remove) show_object(context.map(), action.object);
  if (!action.area.empty()) show_area(context, action.area);
  if (kind == reveal) show_seconds("duration", tr("editor.for_seconds"), action.duration, 1);
  if (kind == damage || kind == remove) return;
  field(tr("editor.for"));
  seat_combo("seat", action.seat, tr("editor.whoever"));
}

void TriggerForm::show_area(const Context& context, TileRect& area) {
  field(tr("editor.area"));
  if (wide_button(tr("editor.area_at", area.width(), area.height(), area.left, area.top))) {
    awaited_area_ = &area;
    context.bench.perform(KeyAction::tool_trigger);
  }
  hint(tr("editor.drag_area"));
}

std::string TriggerForm::objection(const sim::Map& map) const {
  const auto lacks_object = [](const sim::TriggerAction& action) {
    return action.kind == sim::ActionKind::remove && action.object.empty();
  };
  if ((trigger_.when == sim::TriggerKind::destroyed && trigger_.object.empty()) ||
      std::ranges::any_of(trigger_.actions, lacks_object))
    return tr("editor.needs_named_object");
  const bool renamed = !trigger_.name.empty() && (!original_ || original_->name != trigger_.name);
  return renamed && std::ranges::contains(map.triggers, trigger_.name, &sim::Trigger::name) ? tr("editor.name_taken")
                                                                                            : "";
}

Next TriggerForm::keep(const Context& context, const std::optional<sim::Trigger>& trigger) {
  const std::vector<sim::Trigger>& triggers = context.map().triggers;
  Sketch sketch = context.bench.new_sketch();
  // Someone else may have changed it meanwhile.
  if (const auto old = std::ranges::find(triggers, original_); old != triggers.end()) {
    sketch.change_trigger(static_cast<std::size_t>(old - triggers.begin()), trigger);
  } else if (trigger) {
    sketch.stamp({.triggers = {*trigger}}, {});
  }
  refused_ = !context.document.edit(sketch.patch(), trigger ? tr("action.tool_trigger") : tr("editor.remove_trigger"));
  return refused_ ? Next::stay : Next::leave;
}

}  // namespace muster::app::editor
