#include <fmt/core.h>

#include "app/hud/panels.hpp"
#include "app/hud/words.hpp"

namespace muster::app {
namespace {

constexpr int types_across = 9;
constexpr int jobs_across = 10;

float share_of(sim::i32 part, sim::i32 whole) {
  return static_cast<float>(part) / static_cast<float>(std::max(whole, 1));
}

/// Like jobs that follow each other share a button, which cancels the last of them.
void show_jobs(const HudContext& hud, const sim::EntityView& building, std::span<const sim::Task> jobs) {
  const sim::Rules& rules = hud.view().rules();
  meter(render::to_float(building.progress), render::colours::info, {ImGui::GetContentRegionAvail().x, scaled(7)});
  std::size_t first = 0;
  for (int button = 0; button < jobs_across && first < jobs.size(); ++button) {
    const sim::Task& job = jobs[first];
    const bool research = job.kind == sim::OrderKind::research;
    std::size_t end = first + 1;
    while (end < jobs.size() && jobs[end].subject == job.subject &&
           (jobs[end].kind == sim::OrderKind::research) == research)
      ++end;

    if (button > 0) ImGui::SameLine(0, scaled(3));
    const IconButton face{
        .picture = research ? hud.renderer.symbol(caption_of(rules.upgrades[job.subject].stat).symbol)
                            : hud.renderer.portrait(static_cast<sim::TypeId>(job.subject), building.seat()),
        .inset = research ? 0.18F : 0.04F,
        .lit = first == 0,
        .bottom_text = end - first > 1 ? std::to_string(end - first) : ""};
    const bool own = hud.controller.selection().is_commandable();
    if (icon_button(button, scaled(40), face) && own)
      hud.controller.send(sim::Cancel{building.id, static_cast<sim::u8>(end - 1)});
    if (ImGui::IsItemHovered()) {
      const Tooltip tooltip;
      label(display_name(research ? rules.upgrades[job.subject].name : rules.types[job.subject].name), theme::text,
            Font::strong);
      if (own) label("Click to cancel one and get its ore back.", theme::quiet);
    }
    first = end;
  }
}

std::string activity_of(const sim::PlayerView& view, const sim::EntityView& entity) {
  if (entity.remembered) return "as last seen";
  if (entity.has(sim::trait::planned)) return "waiting for a worker";
  if (entity.has(sim::trait::unfinished)) return fmt::format("{:.0f}% built", 100 * render::to_float(entity.progress));
  if (!entity.has(sim::trait::unit) || !view.is_friend(entity.seat())) return {};
  return std::string{entity.order == sim::OrderKind::stop ? "Idle" : caption_of(entity.order).name};
}

void show_one(const HudContext& hud, const sim::EntityView& entity) {
  const sim::PlayerView& view = hud.view();
  const sim::EntityType& type = view.rules().types[entity.type];
  ImGui::BeginGroup();
  icon(hud.renderer.portrait(entity.type, entity.seat()), scaled(92));
  const Point bar = scaled(92, 17);
  if (type.category == sim::Category::deposit) {
    meter(share_of(entity.ore, type.ore), theme::accent, bar, fmt::format("{} ore", entity.ore));
  } else if (entity.has(sim::trait::harmable)) {
    const float health = share_of(entity.health, type.health);
    meter(health, render::health_colour(health), bar, fmt::format("{} / {}", entity.health, type.health));
  }
  ImGui::EndGroup();

  ImGui::SameLine(0, scaled(14));
  ImGui::BeginGroup();
  label(display_name(type.name), theme::text, Font::strong);
  ImGui::SameLine(0, scaled(12));
  label(activity_of(view, entity), theme::accent);
  if (!is_own(view, entity)) {
    ImGui::SameLine();
    label(seat_name(view.setup(), entity.seat()), theme::quiet);
  }
  std::vector<sim::Task> jobs = view.tasks(entity.id);
  std::erase_if(jobs, [](const sim::Task& task) { return task.kind < sim::OrderKind::produce; });
  if (jobs.empty()) {
    ImGui::PushTextWrapPos();
    for (const std::string& fact : facts_about(view, entity.seat(), entity.type)) label(fact, theme::quiet);
    ImGui::PopTextWrapPos();
  } else {
    show_jobs(hud, entity, jobs);
  }
  ImGui::EndGroup();
}

void show_many(const HudContext& hud) {
  Selection& selection = hud.controller.selection();
  label(fmt::format("{} selected", selection.ids().size()), theme::text, Font::strong);
  std::optional<sim::TypeId> clicked;
  int index = 0;
  for (const auto& [type, count] :
       selection.census().first(std::min<std::size_t>(selection.census().size(), types_across))) {
    if (index > 0) ImGui::SameLine(0, scaled(4));
    const IconButton face{.picture = hud.renderer.portrait(type, selection.ids().front().seat()),
                          .bottom_text = std::to_string(count)};
    if (icon_button(index++, scaled(56), face)) clicked = type;
    if (ImGui::IsItemHovered()) {
      const Tooltip tooltip;
      label(display_name(hud.view().rules().types[type].name), theme::text, Font::strong);
      label("Click to keep only these; Shift-click to drop them.", theme::quiet);
    }
  }

  double health = 0;
  double whole = 0;
  for (const sim::EntityView& member : selection.members()) {
    health += member.health;
    whole += hud.view().rules().types[member.type].health;
  }
  const auto share = static_cast<float>(health / whole);
  meter(share, render::health_colour(share), {ImGui::GetContentRegionAvail().x, scaled(17)},
        fmt::format("{:.0f}% health", 100 * share));
  if (!clicked) return;
  selection.keep_if(hud.view(),
                    [&](const sim::EntityView& member) { return (member.type == *clicked) != held_modifiers().shift; });
}

}  // namespace

void show_selection(const HudContext& hud) {
  const std::span<const sim::EntityView> members = hud.controller.selection().members();
  if (members.empty()) return;
  const Panel panel{"selection", anchor::bottom, scaled(560, 134), scaled(-50, 0)};
  members.size() == 1 ? show_one(hud, members.front()) : show_many(hud);
}

}  // namespace muster::app
