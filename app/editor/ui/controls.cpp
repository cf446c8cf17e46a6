#include "app/editor/ui/controls.hpp"

#include "app/hud/plates.hpp"
#include "app/hud/words.hpp"
#include "app/lan/room_widgets.hpp"
#include "sim/data/number_text.hpp"

namespace muster::app::editor {

void action_hint(const Context& context, KeyAction action, std::string_view help) {
  if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled)) return;
  const Tooltip tooltip;
  label(action_title(action), theme::text, Font::strong);
  ImGui::SameLine();
  key_cap(context.key_label(action));
  if (!help.empty()) label(help, theme::quiet);
}

void action_button(const Context& context, KeyAction action, std::string_view text, Tone tone, float width) {
  if (button(text, tone, {width, 0})) context.shell.press(action);
  action_hint(context, action);
}

void action_icon(const Context& context, KeyAction action, const render::TextureArea& picture, float side, bool lit) {
  const IconButton face{.picture = picture, .tint = lit ? theme::accent : theme::text, .inset = 0.2F, .lit = lit};
  if (icon_button(static_cast<int>(action), side, face)) context.shell.press(action);
  action_hint(context, action);
}

void same_line_if_fits(float width) {
  const float right = ImGui::GetWindowPos().x + ImGui::GetWindowContentRegionMax().x;
  if (item_area().max.x + ImGui::GetStyle().ItemSpacing.x + width <= right) ImGui::SameLine();
}

void caption(std::string_view text) { label(text, theme::quiet, Font::small); }

void start_chip(std::size_t start) {
  ImGui::Dummy(im(Point{ImGui::GetTextLineHeight()}));
  draw_start_chip(*ImGui::GetWindowDrawList(), item_area().centre(), item_area().size().x / 2, start);
}

void draw_start_chip(ImDrawList& list, Point centre, float radius, std::size_t start) {
  const Colour colour = render::palette_colour(static_cast<u8>(start));
  list.AddCircleFilled(im(centre), radius, im(blend(colour, theme::well, 0.55F)));
  list.AddCircle(im(centre), radius, im(colour), 0, scaled(2));
  draw_text(list, std::to_string(start + 1), centre, anchor::middle, theme::text, Font::small);
}

bool number_field(const char* id, i32& value, i32 least, i32 most) {
  const i32 was = value;
  std::string text = std::to_string(value);
  // While it is typed in, the field keeps its own text, so a number may pass through values that are out of range.
  if (text_field(id, text, {.max_bytes = 9}) != Edit::none) {
    if (const std::optional<i32> typed = sim::parse_number<i32>(text)) value = std::clamp(*typed, least, most);
  }
  return value != was;
}

bool seat_combo(const char* id, std::optional<sim::Seat>& seat, const std::string& nobody) {
  std::vector<std::string> names{nobody};
  for (i32 number = 1; number <= sim::max_seats; ++number) names.push_back(tr("editor.player", number));
  int chosen = seat ? *seat + 1 : 0;
  if (!combo(id, names, chosen)) return false;
  seat = chosen == 0 ? std::nullopt : std::optional{static_cast<sim::Seat>(chosen - 1)};
  return true;
}

bool owner_combo(sim::Seat& seat) {
  std::optional<sim::Seat> owner = seat == sim::neutral_seat ? std::nullopt : std::optional{seat};
  const bool changed = seat_combo("owner", owner, tr("game.neutral"));
  seat = owner.value_or(sim::neutral_seat);
  return changed;
}

bool ore_combo(std::optional<i32>& ore, const sim::Rules& rules) {
  const i32 usual = std::ranges::find(rules.types, sim::Category::deposit, &sim::EntityType::category)->ore;
  i32 amount = ore.value_or(usual);
  if (!number_combo("ore", {1000, 2000, 3000, 4000, 5000, 6000, 8000, 10'000, 15'000, 20'000}, amount,
                    [](int count) { return tr("editor.ore_each", count_text(count)); }))
    return false;
  ore = amount == usual ? std::nullopt : std::optional{amount};
  return true;
}

}  // namespace muster::app::editor
