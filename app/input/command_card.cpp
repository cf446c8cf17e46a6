#include "app/input/command_card.hpp"

#include <utility>

namespace muster::app {
namespace {

/// Slots, named after their keys on a QWERTY keyboard.
namespace slot {
enum Name : sim::u8 { q, w, e, r, t, a, s, d, f, g, z, x, c, v, b };
}
static_assert(card_action(slot::a) == attack_move_key);
/// Things to make fill the upper two rows.
constexpr int wares_per_page = 2 * card_columns;

/// What the selected types can make or research, each once.
std::vector<card::Button> wares_of(const sim::PlayerView& view, const Selection& selection, sim::Category makers) {
  std::vector<card::Button> wares;
  std::array<bool, sim::max_types> listed{};
  sim::UpgradeMask listed_upgrades = 0;
  for (const Selection::TypeCount& entry : selection.census()) {
    const sim::EntityType& maker = view.rules().types[entry.type];
    if (maker.category != makers) continue;
    for (const sim::TypeId type : maker.makes) {
      if (std::exchange(listed[type], true)) continue;
      wares.push_back(
          {makers == sim::Category::unit ? card::Effect{card::Place{type}} : card::Produce{type}, view.can_make(type)});
    }
    for (const sim::UpgradeId upgrade : maker.researches) {
      if ((listed_upgrades >> upgrade & 1U) == 0)
        wares.push_back({card::Research{upgrade}, view.can_research(upgrade)});
      listed_upgrades |= 1U << upgrade;
    }
  }
  return wares;
}

/// The wares begin on `first_page`.
void lay_out_wares(CommandCard& buttons, std::span<const card::Button> wares, int page, int first_page) {
  const int count = static_cast<int>(wares.size());
  const int pages = std::max(sim::divide_rounding_up(count, wares_per_page), 1);
  const int shown = (page - first_page) % pages;
  for (int i = 0; i < wares_per_page && shown * wares_per_page + i < count; ++i)
    buttons[i] = wares[shown * wares_per_page + i];
  if (pages > 1) buttons[slot::v] = {card::TurnTo{page + 1}};
}

void lay_out_orders(CommandCard& buttons, const Selection& selection) {
  using enum sim::OrderKind;
  buttons[slot::q] = {card::Give{move}};
  buttons[slot::e] = {card::Give{patrol}};
  buttons[slot::t] = {card::Give{guard}};
  buttons[slot::s] = {card::Give{stop}};
  buttons[slot::d] = {card::Give{hold}};
  if (selection.has(sim::trait::worker)) {
    buttons[slot::r] = {card::Give{repair}};
    buttons[slot::g] = {card::Give{gather}};
    buttons[slot::b] = {card::TurnTo{1}};
  }
  if (!selection.has(sim::trait::armed)) return;
  buttons[slot::w] = {card::Give{attack}};
  buttons[slot::a] = {card::Give{attack_move}};
  for (const sim::Stance stance : {sim::Stance::aggressive, sim::Stance::defensive, sim::Stance::hold_fire}) {
    buttons[slot::z + static_cast<int>(stance)] = {.effect = card::TakeStance{stance},
                                                   .lit = selection.stance() == stance};
  }
}

void lay_out_buildings(CommandCard& buttons, const sim::PlayerView& view, const Selection& selection, int page) {
  std::vector<card::Button> wares = wares_of(view, selection, sim::Category::building);
  const std::vector<QueuedJob> jobs = queued_jobs(view, selection);
  for (card::Button& ware : wares)
    ware.queued = static_cast<int>(std::ranges::count(jobs, ware.effect, &QueuedJob::effect));
  const auto is_site = [](const sim::EntityView& member) { return member.has(sim::trait::unfinished); };
  const bool any_finished = !std::ranges::all_of(selection.members(), is_site);
  if (any_finished) lay_out_wares(buttons, wares, page, 0);
  if (any_finished && wares.empty() && selection.has(sim::trait::armed)) {
    buttons[slot::w] = {card::Give{sim::OrderKind::attack}};
    buttons[slot::s] = {card::Give{sim::OrderKind::stop}};
  }
  if (std::ranges::any_of(
          wares, [](const card::Button& ware) { return std::holds_alternative<card::Produce>(ware.effect); })) {
    buttons[slot::z] = {card::SetRally{}};
    if (any_finished) buttons[slot::x] = {.effect = card::ToggleRepeat{}, .lit = selection.has(sim::trait::repeats)};
  }
  if (!wares.empty() || selection.has(sim::trait::unfinished)) buttons[slot::b] = {card::CancelLast{}};
}

}  // namespace

std::vector<QueuedJob> queued_jobs(const sim::PlayerView& view, const Selection& selection) {
  std::vector<QueuedJob> jobs;
  for (const sim::EntityView& member : selection.members()) {
    if (!member.has(sim::trait::building)) continue;
    sim::u8 place = 0;
    for (const sim::Task& task : view.tasks(member.id)) {
      if (task.kind < sim::OrderKind::produce) continue;
      const card::Effect effect = task.kind == sim::OrderKind::research
                                      ? card::Effect{card::Research{static_cast<sim::UpgradeId>(task.subject)}}
                                      : card::Produce{static_cast<sim::TypeId>(task.subject)};
      jobs.push_back({effect, {member.id, place++}});
    }
  }
  return jobs;
}

CommandCard command_card(const sim::PlayerView& view, const Selection& selection, int page) {
  CommandCard buttons;
  if (!selection.is_commandable()) return buttons;
  if (!selection.has(sim::trait::unit)) {
    lay_out_buildings(buttons, view, selection, page);
  } else if (page == 0 || !selection.has(sim::trait::worker)) {
    lay_out_orders(buttons, selection);
  } else {
    lay_out_wares(buttons, wares_of(view, selection, sim::Category::unit), page, 1);
    buttons[slot::b] = {card::TurnTo{0}};
  }
  return buttons;
}

}  // namespace muster::app
