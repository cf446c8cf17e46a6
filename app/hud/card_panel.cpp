#include <fmt/format.h>

#include "app/hud/panels.hpp"
#include "app/hud/words.hpp"
#include "app/input/overloaded.hpp"

namespace muster::app {
namespace {

/// How a button of the card is shown.
struct CardFace {
  std::string name;
  IconButton icon;
  std::vector<std::string> lines;
  sim::i32 cost = 0;
  sim::i32 ticks = 0;
  std::vector<std::string> needs;
};

std::vector<std::string> type_names(const sim::Rules& rules, std::span<const sim::TypeId> types) {
  std::vector<std::string> names(types.size());
  std::ranges::transform(types, names.begin(), [&](sim::TypeId type) { return display_name(rules.types[type].name); });
  return names;
}

CardFace face_of(const HudContext& hud, const Caption& caption, Colour tint = theme::text) {
  return {std::string{caption.name}, {hud.renderer.symbol(caption.symbol), tint, 0.22F}, {std::string{caption.help}}};
}

CardFace face_of_type(const HudContext& hud, sim::TypeId id, std::string hint) {
  const sim::EntityType& type = hud.view().rules().types[id];
  const sim::Seat seat = *hud.view().seat();
  CardFace face{
      display_name(type.name), {hud.renderer.portrait(id, seat)},         facts_about(hud.view(), seat, id), type.cost,
      type.build_time,         type_names(hud.view().rules(), type.needs)};
  face.lines.insert(face.lines.begin(), fmt::format("{} health", type.health));
  face.lines.push_back(std::move(hint));
  return face;
}

CardFace face_of_upgrade(const HudContext& hud, sim::UpgradeId id) {
  const sim::Rules& rules = hud.view().rules();
  const sim::Upgrade& upgrade = rules.upgrades[id];
  const Caption& stat = caption_of(upgrade.stat);
  CardFace face = face_of(hud, stat, upgrade.after == 0 ? render::colours::info : theme::accent);
  face.name = display_name(upgrade.name);
  face.lines = {fmt::format("{}% more {} for: {}", upgrade.percent, stat.name,
                            fmt::join(type_names(rules, upgrade.types), ", "))};
  face.cost = upgrade.cost;
  face.ticks = upgrade.research_time;
  face.needs = type_names(rules, upgrade.needs);
  for (std::size_t before = 0; before < rules.upgrades.size(); ++before) {
    if ((upgrade.after >> before & 1U) != 0) face.needs.push_back(display_name(rules.upgrades[before].name));
  }
  return face;
}

CardFace face_of(const HudContext& hud, const card::Effect& effect, int slot) {
  return std::visit(
      Overloaded{[&](card::Give give) { return face_of(hud, caption_of(give.kind)); },
                 [&](card::TakeStance take) { return face_of(hud, caption_of(take.stance), theme::quiet); },
                 [&](card::SetRally) {
                   return face_of(
                       hud, {"Rally point", "symbol_rally", "Where new units go. On a deposit, new workers mine it."});
                 },
                 [&](card::ToggleRepeat) {
                   return face_of(hud, {"Repeat", "symbol_repeat", "Finished units rejoin the end of the queue."});
                 },
                 [&](card::CancelLast) {
                   return face_of(hud, {"Cancel", "symbol_cancel", "Refunds the site, or the last job in the queue."},
                                  render::colours::bad);
                 },
                 [&](card::Place place) {
                   return face_of_type(hud, place.type, "Drag to lay a row; hold Shift to place more.");
                 },
                 [&](card::Produce make) { return face_of_type(hud, make.type, "Hold Shift to order five."); },
                 [&](card::Research study) { return face_of_upgrade(hud, study.upgrade); },
                 [&](card::TurnTo turn) {
                   if (slot != card_slots - 1) return face_of(hud, {"More", "symbol_speed", "Shows the next page."});
                   if (turn.page == 0) return face_of(hud, {"Back", "symbol_back", "Shows the orders again."});
                   return face_of(hud, {"Build", "symbol_build", "Shows what workers can build."}, theme::accent);
                 }},
      effect);
}

void show_card_tooltip(const CardFace& face, const card::Button& button) {
  // Above the card, so that it hides no button.
  ImGui::SetNextWindowPos(im(from_im(ImGui::GetWindowPos()) + Point{ImGui::GetWindowWidth(), -scaled(6)}),
                          ImGuiCond_Always, im(anchor::bottom_right));
  const Tooltip tooltip;
  label(face.name, theme::text, Font::strong);
  ImGui::SameLine(0, scaled(10));
  label(face.icon.top_text, theme::accent, Font::strong);
  if (face.ticks > 0) label(fmt::format("{} ore, {} s", face.cost, face.ticks / sim::ticks_per_second), theme::accent);
  for (const std::string& line : face.lines) label(line, theme::quiet);
  if (button.refusal == sim::Refusal::missing_need) {
    label(fmt::format("Needs: {}", fmt::join(face.needs, ", ")), render::colours::bad);
  } else if (button.refusal != sim::Refusal::none) {
    label(refusal_text(button.refusal), render::colours::bad);
  }
}

}  // namespace

void show_command_card(const HudContext& hud) {
  if (!hud.controller.selection().is_commandable()) return;
  const Panel panel{"card", anchor::bottom_right};
  const float side = scaled(51);
  const CommandCard buttons = hud.controller.card();
  std::optional<int> pressed;
  for (int slot = 0; slot < card_slots; ++slot) {
    if (slot % card_columns != 0) ImGui::SameLine(0, ImGui::GetStyle().ItemSpacing.y);
    const std::optional<card::Button>& button = buttons[slot];
    if (!button) {
      meter(0, {}, Point{side});
      continue;
    }
    CardFace face = face_of(hud, button->effect, slot);
    face.icon.lit = button->lit || hud.controller.waiting() == button->effect;
    face.icon.top_text = hud.key_label(card_action(slot));
    if (face.cost > 0) face.icon.bottom_text = std::to_string(face.cost);
    face.icon.bottom_colour = button->refusal == sim::Refusal::no_ore ? render::colours::bad : theme::accent;
    if (button->refusal != sim::Refusal::none) face.icon.tint.a = button->refusal == sim::Refusal::no_ore ? 150 : 55;
    if (icon_button(slot, side, face.icon)) pressed = slot;
    if (ImGui::IsItemHovered()) show_card_tooltip(face, *button);
  }
  if (pressed) hud.controller.press(*pressed, held_modifiers());
}

}  // namespace muster::app
