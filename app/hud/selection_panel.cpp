#include "app/hud/forms.hpp"
#include "app/hud/panels.hpp"
#include "app/hud/plates.hpp"

namespace muster::app {
namespace {

constexpr float selection_width = 530;
constexpr float selection_height = 136;
/// Puts the panel midway between the minimap and the card.
constexpr float selection_shift = -28;
constexpr int tiles_across = 11;
/// A larger selection is shown by type.
constexpr int most_tiles = 2 * tiles_across;
/// So few are drawn larger.
constexpr int large_tiles_across = 7;
constexpr int jobs_across = 8;

float share_of(sim::i64 part, sim::i64 whole) {
  return static_cast<float>(part) / static_cast<float>(std::max<sim::i64>(whole, 1));
}

void show_name_and_advice(std::string_view name, std::string_view advice) {
  if (!ImGui::IsItemHovered()) return;
  const Tooltip tooltip;
  label(name, theme::text, Font::strong);
  if (!advice.empty()) label(advice, theme::quiet, Font::small);
}

/// Like jobs that follow each other share a button, which cancels the last of them.
void show_jobs(const HudContext& hud, const sim::EntityView& building, std::span<const sim::Task> jobs) {
  const sim::Rules& rules = hud.view().rules();
  const float progress = render::to_float(building.progress);
  meter(progress, render::colours::info, {rest_of_line(), scaled(18)}, tr("hud.percent", std::lround(100 * progress)));
  std::size_t first = 0;
  for (int index = 0; index < jobs_across && first < jobs.size(); ++index) {
    const sim::Task& job = jobs[first];
    const bool research = job.kind == sim::OrderKind::research;
    std::size_t end = first + 1;
    while (end < jobs.size() && jobs[end].subject == job.subject &&
           (jobs[end].kind == sim::OrderKind::research) == research)
      ++end;

    if (index > 0) ImGui::SameLine(0, scaled(3));
    const IconButton face{
        .picture = research ? hud.renderer.symbol(caption_of(rules.upgrades[job.subject].stat).symbol)
                            : hud.renderer.portrait(static_cast<sim::TypeId>(job.subject), building.seat()),
        .inset = research ? 0.18F : 0.04F,
        .lit = first == 0,
        .figure = end - first > 1 ? std::to_string(end - first) : ""};
    const bool own = hud.controller.selection().is_commandable();
    if (icon_button(index, scaled(46), face) && own)
      hud.controller.send(sim::Cancel{building.id, static_cast<sim::u8>(end - 1)});
    show_name_and_advice(display_name(research ? rules.upgrades[job.subject].name : rules.types[job.subject].name),
                         own ? tr("hud.cancel_job") : "");
    first = end;
  }
}

std::string activity_of(const sim::PlayerView& view, const sim::EntityView& entity) {
  if (entity.remembered) return tr("hud.last_seen");
  if (entity.has(sim::trait::planned)) return tr("hud.planned");
  if (entity.has(sim::trait::unfinished)) return tr("hud.built", std::lround(100 * render::to_float(entity.progress)));
  if (!entity.has(sim::trait::unit) || !view.is_friend(entity.seat())) return {};
  return entity.order == sim::OrderKind::stop ? tr("hud.idle") : caption_of(entity.order).name();
}

void show_portrait(const HudContext& hud, const sim::EntityView& entity) {
  const sim::EntityType& type = hud.view().rules().types[entity.type];
  ImGui::BeginGroup();
  ImGui::Dummy(im(scaled(100, 92)));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Colour owner = render::seat_colour(hud.view().setup(), entity.seat());
  draw_plate(list, item_area(), blend(theme::button, owner, 0.16F), scaled(7));
  draw_picture(list, hud.renderer.portrait(entity.type, entity.seat()),
               Rect::around(item_area().centre(), scaled(44, 44)), render::colours::white);
  const Point bar = scaled(100, 18);
  if (type.category == sim::Category::deposit) {
    meter(share_of(entity.ore, type.ore), theme::accent, bar, count_text(entity.ore));
  } else if (entity.has(sim::trait::harmable)) {
    const float health = share_of(entity.health, type.health);
    meter(health, render::health_colour(health), bar, fmt::format("{} / {}", entity.health, type.health));
  }
  ImGui::EndGroup();
}

void show_one(const HudContext& hud, const sim::EntityView& entity) {
  const sim::PlayerView& view = hud.view();
  const sim::EntityType& type = view.rules().types[entity.type];
  show_portrait(hud, entity);
  ImGui::SameLine(0, scaled(14));
  ImGui::BeginGroup();
  label(display_name(type.name), theme::text, Font::strong);
  if (const std::string activity = activity_of(view, entity); !activity.empty()) {
    ImGui::SameLine(0, scaled(12));
    label(activity, theme::accent);
  }
  if (!is_own(view, entity) && entity.seat() != sim::neutral_seat) {
    ImGui::SameLine(0, scaled(12));
    seat_label(view.setup(), entity.seat());
  }
  std::vector<sim::Task> jobs = view.tasks(entity.id);
  std::erase_if(jobs, [](const sim::Task& task) { return task.kind < sim::OrderKind::produce; });
  if (jobs.empty()) {
    paragraph(description_of(type), theme::quiet);
    show_type_figures(hud, entity.seat(), entity.type);
  } else {
    show_jobs(hud, entity, jobs);
  }
  ImGui::EndGroup();
}

/// One tile of a selection of many: a single member, or all those of a type.
struct SelectionTile {
  Selection::TypeCount stack;
  std::optional<sim::EntityId> member;
};

std::vector<SelectionTile> tiles_of(const Selection& selection) {
  std::vector<SelectionTile> tiles;
  for (const Selection::TypeCount& stack : selection.census()) {
    if (selection.ids().size() > most_tiles) {
      if (tiles.size() < most_tiles) tiles.push_back({stack});
      continue;
    }
    for (const sim::EntityView& member : selection.members()) {
      if (member.type == stack.type) tiles.push_back({{member.type, 1, member.health}, member.id});
    }
  }
  return tiles;
}

void show_many(const HudContext& hud) {
  Selection& selection = hud.controller.selection();
  const sim::Seat seat = selection.ids().front().seat();
  label(tr("hud.selected", count_text(std::ssize(selection.ids()))), theme::text, Font::strong);
  int index = 0;
  const std::vector<SelectionTile> tiles = tiles_of(selection);
  for (const SelectionTile& tile : tiles) {
    const sim::EntityType& type = hud.view().rules().types[tile.stack.type];
    const float health = share_of(tile.stack.health, sim::i64{type.health} * tile.stack.count);
    const IconButton face{.picture = hud.renderer.portrait(tile.stack.type, seat),
                          .figure = tile.member ? "" : count_text(tile.stack.count),
                          .bar = health,
                          .bar_colour = render::health_colour(health)};
    if (index % tiles_across != 0) ImGui::SameLine(0, scaled(3));
    if (icon_button(index++, scaled(tiles.size() <= large_tiles_across ? 70 : 43), face)) {
      const Modifiers held = held_modifiers();
      selection.keep_if(hud.view(), [&](const sim::EntityView& member) {
        return (tile.member && !held.control ? member.id == tile.member : member.type == tile.stack.type) != held.shift;
      });
    }
    show_name_and_advice(display_name(type.name), tr(tile.member ? "hud.member_advice" : "hud.stack_advice"));
  }
}

}  // namespace

void show_type_figures(const HudContext& hud, sim::Seat seat, sim::TypeId type) {
  bool first = true;
  for (const Figure& figure : figures_of(hud.view(), seat, type)) {
    if (!std::exchange(first, false)) ImGui::SameLine(0, scaled(16));
    ImGui::BeginGroup();
    icon(hud.renderer.symbol(figure.caption.symbol), font_size(Font::body), render::colours::info);
    ImGui::SameLine(0, scaled(4));
    label(figure.value);
    ImGui::EndGroup();
    show_name_and_advice(figure.caption.name(), figure.caption.help());
  }
  const std::string summary = combat_summary(hud.view().rules(), hud.view().rules().types[type]);
  if (!summary.empty()) label(summary, theme::quiet, Font::small);
}

void show_selection(const HudContext& hud, float lift) {
  const std::span<const sim::EntityView> members = hud.controller.selection().members();
  if (members.empty()) return;
  const Panel panel{
      "selection", anchor::bottom, scaled(selection_width, selection_height), {scaled(selection_shift), -lift}};
  members.size() == 1 ? show_one(hud, members.front()) : show_many(hud);
}

void show_control_groups(const HudContext& hud, float lift) {
  const Selection& selection = hud.controller.selection();
  const float below = selection.ids().empty() ? 0 : scaled(selection_height + 8);
  const Panel panel{"groups", anchor::bottom, {}, {scaled(selection_shift), -lift - below}, PanelKind::bare};
  for (int group = 0; group < control_groups; ++group) {
    const std::span<const sim::EntityId> ids = selection.group(group);
    const std::optional<sim::EntityView> first = ids.empty() ? std::nullopt : hud.view().find(ids.front());
    if (!first) continue;
    const IconButton face{.picture = hud.renderer.portrait(first->type, first->seat()),
                          .inset = 0.12F,
                          .lit = std::ranges::equal(ids, selection.ids()),
                          .key = hud.key_label(group_action(group)),
                          .figure = std::to_string(ids.size())};
    if (icon_button(group, scaled(44), face)) hud.press(group_action(group));
    hint(tr("hud.group_advice"));
    ImGui::SameLine(0, scaled(4));
  }
}

}  // namespace muster::app
