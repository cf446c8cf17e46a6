#include <fmt/format.h>

#include "app/hud/forms.hpp"
#include "app/hud/panels.hpp"
#include "app/hud/plates.hpp"
#include "app/input/overloaded.hpp"

namespace muster::app {
namespace {

/// How a button of the card is shown.
struct CardFace {
  std::string name;
  std::string description;
  IconButton icon;
  /// What it makes.
  std::optional<sim::TypeId> type;
  std::string advice;
  sim::i32 cost = 0;
  sim::i32 ticks = 0;
  std::vector<std::string> needs;
};

std::vector<std::string> type_names(const sim::Rules& rules, std::span<const sim::TypeId> types) {
  std::vector<std::string> names(types.size());
  std::ranges::transform(types, names.begin(), [&](sim::TypeId type) { return display_name(rules.types[type].name); });
  return names;
}

std::string listed(const std::vector<std::string>& names) { return fmt::format("{}", fmt::join(names, ", ")); }

CardFace face_of(const HudContext& hud, const Caption& caption, Colour tint = theme::text) {
  return {caption.name(), caption.help(), {hud.renderer.symbol(caption.symbol), tint, 0.22F}};
}

CardFace face_of_type(const HudContext& hud, sim::TypeId id, const std::string& advice) {
  const sim::EntityType& type = hud.view().rules().types[id];
  return {.name = display_name(type.name),
          .description = description_of(type),
          .icon = {hud.renderer.portrait(id, *hud.view().seat())},
          .type = id,
          .advice = advice,
          .cost = type.cost,
          .ticks = type.build_time,
          .needs = type_names(hud.view().rules(), type.needs)};
}

CardFace face_of_upgrade(const HudContext& hud, sim::UpgradeId id) {
  const sim::Rules& rules = hud.view().rules();
  const sim::Upgrade& upgrade = rules.upgrades[id];
  const Caption& stat = caption_of(upgrade.stat);
  CardFace face = face_of(hud, stat, upgrade.after == 0 ? render::colours::info : theme::accent);
  face.name = display_name(upgrade.name);
  face.description = tr("card.upgrade_help", stat.name(), upgrade.percent, listed(type_names(rules, upgrade.types)));
  face.cost = upgrade.cost;
  face.ticks = upgrade.research_time;
  face.needs = type_names(rules, upgrade.needs);
  for (std::size_t before = 0; before < rules.upgrades.size(); ++before) {
    if ((upgrade.after >> before & 1U) != 0) face.needs.push_back(display_name(rules.upgrades[before].name));
  }
  return face;
}

CardFace face_of_page(const HudContext& hud, card::TurnTo turn, int slot) {
  if (slot != card_slots - 1) return face_of(hud, {"card.more", "card.more_help", "symbol_speed"});
  if (turn.page == 0) return face_of(hud, {"common.back", "card.back_help", "symbol_back"});
  return face_of(hud, {"card.build", "card.build_help", "symbol_build"}, theme::accent);
}

Colour tint_of(sim::OrderKind kind) {
  const bool goes_nowhere = kind == sim::OrderKind::stop || kind == sim::OrderKind::hold;
  return goes_nowhere ? theme::text : blend(render::order_colour(kind), theme::text, 0.3F);
}

CardFace face_of(const HudContext& hud, const card::Effect& effect, int slot) {
  return std::visit(
      Overloaded{[&](card::Give give) { return face_of(hud, caption_of(give.kind), tint_of(give.kind)); },
                 [&](card::TakeStance take) { return face_of(hud, caption_of(take.stance), theme::quiet); },
                 [&](card::SetRally) { return face_of(hud, {"card.rally", "card.rally_help", "symbol_rally"}); },
                 [&](card::ToggleRepeat) { return face_of(hud, {"card.repeat", "card.repeat_help", "symbol_repeat"}); },
                 [&](card::CancelLast) {
                   return face_of(hud, {"common.cancel", "card.cancel_help", "symbol_cancel"}, render::colours::bad);
                 },
                 [&](card::Place place) { return face_of_type(hud, place.type, tr("card.place_advice")); },
                 [&](card::Produce make) { return face_of_type(hud, make.type, tr("card.produce_advice")); },
                 [&](card::Research study) { return face_of_upgrade(hud, study.upgrade); },
                 [&](card::TurnTo turn) { return face_of_page(hud, turn, slot); }},
      effect);
}

void show_price(const HudContext& hud, const CardFace& face, const card::Button& button) {
  const Colour ink = button.refusal == sim::Refusal::no_ore ? render::colours::bad : theme::accent;
  icon(hud.renderer.symbol("symbol_gather"), font_size(Font::body), ink);
  ImGui::SameLine();
  label(count_text(face.cost), ink);
  ImGui::SameLine(0, scaled(16));
  label(tr("card.seconds", face.ticks / sim::ticks_per_second), theme::quiet);
  if (!face.type) return;
  ImGui::SameLine(0, scaled(16));
  label(tr("card.health", count_text(hud.view().rules().types[*face.type].health)), theme::quiet);
}

void show_card_tooltip(const HudContext& hud, const CardFace& face, const card::Button& button) {
  // Above the card, so that it hides no button.
  ImGui::SetNextWindowPos(im(from_im(ImGui::GetWindowPos()) + Point{ImGui::GetWindowWidth(), -scaled(8)}),
                          ImGuiCond_Always, im(anchor::bottom_right));
  const Tooltip tooltip;
  label(face.name, theme::text, Font::strong);
  ImGui::SameLine(0, scaled(10));
  key_cap(face.icon.key);
  if (face.ticks > 0) show_price(hud, face, button);
  if (!face.description.empty()) label(face.description);
  if (face.type) show_type_figures(hud, *hud.view().seat(), *face.type);
  if (!face.advice.empty()) label(face.advice, theme::quiet, Font::small);
  if (button.refusal == sim::Refusal::missing_need) {
    label(tr("card.needs", listed(face.needs)), render::colours::bad);
  } else if (button.refusal != sim::Refusal::none) {
    label(refusal_text(button.refusal), render::colours::bad);
  }
}

void show_card_button(const HudContext& hud, const card::Button& button, int slot, float side) {
  CardFace face = face_of(hud, button.effect, slot);
  const bool too_dear = button.refusal == sim::Refusal::no_ore;
  face.icon.lit = button.lit || hud.controller.waiting() == button.effect;
  face.icon.key = hud.key_label(card_action(slot));
  if (button.queued > 0) face.icon.badge = std::to_string(button.queued);
  if (face.cost > 0) face.icon.figure = std::to_string(face.cost);
  face.icon.figure_colour = too_dear ? render::colours::bad : theme::accent;
  if (button.refusal != sim::Refusal::none) face.icon.tint.a = too_dear ? 160 : 55;
  if (icon_button(slot, side, face.icon)) hud.controller.press(slot, held_modifiers());
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right)) hud.controller.cancel_job(button.effect);
  if (ImGui::IsItemHovered()) show_card_tooltip(hud, face, button);
}

}  // namespace

void show_command_card(const HudContext& hud) {
  if (!hud.controller.selection().is_commandable()) return;
  const Panel panel{"card", anchor::bottom_right};
  const float side = scaled(52);
  const CommandCard buttons = hud.controller.card();
  for (int slot = 0; slot < card_slots; ++slot) {
    if (slot % card_columns != 0) ImGui::SameLine(0, ImGui::GetStyle().ItemSpacing.y);
    if (const std::optional<card::Button>& button = buttons[slot]) {
      show_card_button(hud, *button, slot, side);
    } else {
      ImGui::Dummy({side, side});
      draw_plate(*ImGui::GetWindowDrawList(), item_area(), theme::well.with_alpha(150), scaled(5));
    }
  }
}

}  // namespace muster::app
