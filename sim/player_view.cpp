#include "sim/player_view.hpp"

#include <algorithm>

namespace muster::sim {
namespace {

bool owns_all(const World& world, Seat seat, const std::vector<TypeId>& needs) {
  return std::ranges::all_of(needs, [&](TypeId need) {
    bool owns = false;
    world.for_each_of(seat, trait::building, [&](Row row) {
      owns = owns || (world.entities.type[row] == need && !world.has(row, trait::unfinished));
    });
    return owns;
  });
}

}  // namespace

PlayerView::PlayerView(const World& world, std::optional<Seat> seat)
    : world_(&world), seat_(seat), teams_(seat ? team_bit(world.teams[*seat]) : static_cast<TeamMask>(~0U)) {}

SeatView PlayerView::economy(Seat seat) const {
  if (!is_friend(seat)) return {};
  const Seats& seats = world_->seats;
  return {seats.ore[seat],         seats.mined[seat], seats.power_supplied[seat],
          seats.power_drawn[seat], seats.units[seat], seats.upgrades[seat]};
}

EntityView PlayerView::entity(Row row) const {
  const Entities& entities = world_->entities;
  EntityView seen{.id = entities.id[row],
                  .type = entities.type[row],
                  .traits = entities.traits[row],
                  .position = entities.position[row],
                  .moved = entities.moved[row].vec(),
                  .facing = entities.facing[row],
                  .aim = entities.aim[row],
                  .health = entities.health[row],
                  .ore = entities.ore[row]};
  const bool friendly = is_friend(seen.seat());
  if (seen.has(trait::building) && (friendly || seen.has(trait::unfinished))) {
    if (const i32 needed = world_->work_needed(row); needed != 0)
      seen.progress = Fixed::ratio(entities.progress[row], needed);
  }
  if (friendly) {
    seen.order = entities.order[row];
    seen.stance = entities.stance[row];
    seen.target = entities.target[row];
  } else {
    seen.traits &= static_cast<Traits>(~trait::repeats);
  }
  return seen;
}

EntityView PlayerView::memory(u32 row) const {
  const Memories& memories = world_->memories;
  return {.id = memories.id[row],
          .type = memories.type[row],
          .traits = memories.traits[row],
          .remembered = true,
          .position = memories.position[row],
          .health = memories.health[row],
          .ore = memories.ore[row],
          .progress = Fixed::ratio(memories.progress[row], i64{rules().types[memories.type[row]].build_time} * 100)};
}

bool PlayerView::touches(const EntityView& seen, const Box& box) const {
  const Fixed radius = rules().types[seen.type].radius;
  return seen.has(trait::unit) ? within(box.nearest_to(seen.position), seen.position, radius)
                               : Box::around(seen.position, radius).overlaps(box);
}

std::optional<EntityView> PlayerView::find(EntityId id) const {
  if (const Row row = world_->find(id); row != no_row && sees(row)) return entity(row);
  const Memories& memories = world_->memories;
  for (u32 row = 0; seat_ && row < row_count(memories); ++row) {
    if (memories.id[row] == id && (memories.teams[row] & teams_) != 0) return memory(row);
  }
  return std::nullopt;
}

std::optional<EntityView> PlayerView::find_lately_seen(EntityId id) const {
  if (auto known = find(id)) return known;
  const Row row = world_->find(id);
  if (row == no_row) return std::nullopt;
  const u32 lately = world_->entities.seen_lately[row];
  return ((lately | lately >> 16U) & teams_) != 0 ? std::optional{entity(row)} : std::nullopt;
}

std::vector<ShotView> PlayerView::shots() const {
  const Shots& shots = world_->shots;
  std::vector<ShotView> seen;
  for (u32 shot = 0; shot < row_count(shots); ++shot) {
    if (seat_ && ((world_->teams_watching(shots.from[shot]) | world_->teams_watching(shots.to[shot])) & teams_) == 0)
      continue;
    seen.push_back({shots.shooter_type[shot], shots.shooter[shot].seat(), shots.from[shot], shots.to[shot],
                    shots.fired[shot], shots.lands[shot]});
  }
  return seen;
}

std::vector<Task> PlayerView::tasks(EntityId id) const {
  std::vector<Task> tasks;
  const Row row = world_->find(id);
  if (row == no_row || !is_friend(id.seat())) return tasks;
  world_->for_each_task(row, [&](Task task) {
    const bool on_entity = task.kind == OrderKind::attack || task.kind == OrderKind::guard ||
                           task.kind == OrderKind::gather || task.kind == OrderKind::repair;
    if (const Row subject = on_entity ? world_->find({task.subject}) : no_row; subject != no_row && sees(subject)) {
      task.goal = world_->entities.position[subject];
    }
    tasks.push_back(task);
  });
  return tasks;
}

std::optional<Task> PlayerView::rally(EntityId id) const {
  const Entities& entities = world_->entities;
  const Row row = world_->find(id);
  if (row == no_row || !is_friend(id.seat()) || entities.rally[row] == OrderKind::stop) return std::nullopt;
  return Task{.kind = entities.rally[row], .subject = entities.deposit[row].raw, .goal = entities.goal[row]};
}

Refusal PlayerView::can_make(TypeId type) const {
  if (type >= rules().types.size()) return Refusal::invalid;
  if (!owns_all(*world_, *seat_, rules().types[type].needs)) return Refusal::missing_need;
  return world_->seats.ore[*seat_] < rules().types[type].cost ? Refusal::no_ore : Refusal::none;
}

Refusal PlayerView::can_research(UpgradeId upgrade) const {
  if (upgrade >= rules().upgrades.size()) return Refusal::invalid;
  const Upgrade& wanted = rules().upgrades[upgrade];
  const UpgradeMask done = world_->seats.upgrades[*seat_];
  bool begun = (done >> upgrade & 1U) != 0;
  world_->for_each_of(*seat_, trait::building, [&](Row row) {
    world_->for_each_task(
        row, [&](const Task& job) { begun = begun || (job.kind == OrderKind::research && job.subject == upgrade); });
  });
  if (begun) return Refusal::already_researched;
  if ((wanted.after & ~done) != 0 || !owns_all(*world_, *seat_, wanted.needs)) return Refusal::missing_need;
  return world_->seats.ore[*seat_] < wanted.cost ? Refusal::no_ore : Refusal::none;
}

Refusal PlayerView::can_place(TypeId type, Tile top_left) const {
  if (type >= rules().types.size() || rules().types[type].category != Category::building) return Refusal::invalid;
  if (!map().bounds().contains(top_left)) return Refusal::blocked_ground;
  const TileRect site = TileRect::square(top_left, rules().types[type].footprint);
  if (site.clipped_to(map().bounds()) != site) return Refusal::blocked_ground;
  bool unexplored = false;
  bool blocked = false;
  bool near_deposit = false;
  site.for_each([&](Tile tile) {
    unexplored = unexplored || visibility(tile) == Visibility::unexplored;
    blocked = blocked || !is_open(map().at(tile));
  });
  if (unexplored) return Refusal::unexplored;
  if (blocked) return Refusal::blocked_ground;
  const TileRect margin = site.grown(rules().deposit_margin);
  for_each_in(margin.box(), [&](const EntityView& seen) {
    if (!seen.has(trait::solid | trait::planned)) return;
    const EntityType& other = rules().types[seen.type];
    const TileRect footprint = footprint_at(seen.position, other.footprint);
    blocked = blocked || footprint.overlaps(site);
    near_deposit = near_deposit || (other.category == Category::deposit && footprint.overlaps(margin));
  });
  if (blocked) return Refusal::blocked_ground;
  return near_deposit ? Refusal::near_deposit : Refusal::none;
}

}  // namespace muster::sim
