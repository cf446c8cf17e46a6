#include "app/prediction/composer.hpp"

#include <utility>

namespace muster::app {
namespace {

/// All that a `Step` can hold.
constexpr sim::Fixed longest_step = sim::Fixed::ratio(49, 100);

template <class Table>
void copy_row(Table& to, sim::u32 row, const Table& from, sim::u32 source) {
  sim::for_each_column(to, [&](const auto& column, auto& values) { values[row] = (from.*column.values)[source]; });
}

/// Everyone's, since the shown world has the guess's table of waiting tasks.
void copy_tasks(sim::Entities& to, sim::Row row, const sim::Entities& from, sim::Row source) {
  to.order[row] = from.order[source];
  to.subject[row] = from.subject[source];
  to.queue[row] = from.queue[source];
  to.goal[row] = from.goal[source];
}

void copy_work(sim::Entities& to, sim::Row row, const sim::Entities& from, sim::Row source) {
  to.traits[row] = from.traits[source];
  to.stance[row] = from.stance[source];
  to.target[row] = from.target[source];
  to.ore[row] = from.ore[source];
  to.progress[row] = from.progress[source];
  to.rally[row] = from.rally[source];
  to.deposit[row] = from.deposit[source];
}

void hide(sim::Entities& entities, sim::Row row) {
  entities.traits[row] = 0;
  entities.seen_by[row] = 0;
}

}  // namespace

Composer::Composer(const sim::World& confirmed, sim::Seat seat)
    : seat_(seat),
      tick_(confirmed.tick()),
      confirmed_tick_(tick_),
      figures_(confirmed.rows()),
      shots_(confirmed.shots) {
  for (sim::Row row = 0; row < confirmed.rows(); ++row) {
    const Pose pose = pose_of(confirmed, row);
    if (confirmed.has(row, sim::trait::unit)) figures_[row] = {confirmed.entities.id[row], pose, pose};
  }
}

void Composer::correct(const sim::World& guess, PredictionTally& tally) {
  const auto depth = static_cast<sim::i32>(tick_ - confirmed_tick_);
  for (Figure& figure : figures_) {
    const sim::Row row = figure.id ? guess.find(figure.id) : sim::no_row;
    if (row == sim::no_row) continue;
    const Pose right = pose_of(guess, row);
    const Pose wrong = std::exchange(figure.guessed, right);
    if (wrong != right) figure.easing = easing_ticks;
    if (wrong.position == right.position) continue;
    const sim::Fixed length = distance(wrong.position, right.position);
    ++tally.corrections;
    tally.corrected_tiles += static_cast<double>(length.raw) / sim::Fixed::one;
    if (length >= guess.stats_of(row).speed * 2 * depth) ++tally.long_corrections;
  }
}

void Composer::compose(sim::World& shown, const sim::World& confirmed, const sim::World& guess, sim::Fixed played) {
  const sim::TeamMask team = sim::team_bit(confirmed.teams[seat_]);
  shown = confirmed;
  shown.queued = guess.queued;
  sim::Entities& entities = shown.entities;
  figures_.resize(confirmed.rows());
  for (sim::Row row = 0; row < confirmed.rows(); ++row) {
    const bool seen = (entities.seen_by[row] & team) != 0;
    const sim::Row guessed = seen ? guess.find(entities.id[row]) : sim::no_row;
    if (seen && confirmed.has(row, sim::trait::unit)) {
      show_unit(shown, row, guess, guessed, played);
    } else {
      figures_[row].id = {};
    }
    if (guessed == sim::no_row) {
      entities.queue[row] = sim::no_link;
      // A plan that is given up is no death.
      if (confirmed.has(row, sim::trait::planned)) hide(entities, row);
      continue;
    }
    copy_tasks(entities, row, guess.entities, guessed);
    if (confirmed.team_of(row) == confirmed.teams[seat_]) copy_work(entities, row, guess.entities, guessed);
  }
  shown.seats.ore = guess.seats.ore;
  shown.seats.upgrades = guess.seats.upgrades;
  show_newborns(shown, guess);
  show_shots(shown, guess.tick());
  index(shown);
  confirmed_tick_ = confirmed.tick();
  tick_ = shown.globals.tick[0] = guess.tick();
}

Composer::Pose Composer::pose_of(const sim::World& world, sim::Row row) {
  return {world.entities.position[row], world.entities.facing[row], world.entities.aim[row]};
}

void Composer::move_on(Figure& figure, const Pose& guessed, sim::Tick ticks, sim::Fixed played, const sim::Box& map) {
  const sim::Vec2 drawn = figure.shown.position - figure.moved.vec() * (sim::Fixed::whole(1) - played);
  Pose pose = guessed;
  if (figure.easing > ticks) {
    const auto left = static_cast<sim::i32>(figure.easing - ticks);
    const auto ease = [&](sim::Angle Pose::* angle) {
      const auto error = static_cast<sim::i16>((figure.shown.*angle).raw - (figure.guessed.*angle).raw);
      (pose.*angle).raw = static_cast<sim::u16>((pose.*angle).raw + error * left / figure.easing);
    };
    pose.position =
        map.nearest_to(pose.position + (figure.shown.position - figure.guessed.position) * left / figure.easing);
    ease(&Pose::facing);
    ease(&Pose::aim);
  }
  figure = {figure.id, guessed, pose, sim::Step::of(limited(pose.position - drawn, longest_step)),
            static_cast<sim::u8>(figure.easing > ticks ? figure.easing - ticks : 0)};
}

void Composer::show_unit(sim::World& shown, sim::Row row, const sim::World& guess, sim::Row guessed,
                         sim::Fixed played) {
  sim::Entities& entities = shown.entities;
  Figure& figure = figures_[row];
  const bool lives = guessed != sim::no_row;
  if (figure.id != entities.id[row]) {
    const Pose pose = lives ? pose_of(guess, guessed) : pose_of(shown, row);
    figure = {entities.id[row], pose, pose, lives ? guess.entities.moved[guessed] : sim::Step{}};
  } else if (guess.tick() > tick_) {
    // One that has died in the guess stands where it fell, until that is confirmed.
    move_on(figure, lives ? pose_of(guess, guessed) : figure.guessed, guess.tick() - tick_, played,
            shown.map().bounds().box().grown(-sim::Fixed{1}));
  }
  entities.position[row] = figure.shown.position;
  entities.facing[row] = figure.shown.facing;
  entities.aim[row] = figure.shown.aim;
  entities.moved[row] = figure.moved;
}

void Composer::show_newborns(sim::World& shown, const sim::World& guess) const {
  guess.for_each_of(seat_, sim::trait::alive, [&](sim::Row born) {
    if (guess.entities.born[born] <= shown.tick()) return;
    const sim::u32 slot = guess.entities.id[born].slot();
    while (shown.slot_row(seat_, slot) == sim::no_row) {
      shown.pages[seat_].push_back(shown.rows());
      sim::resize_rows(shown.entities, shown.rows() + sim::page_rows);
    }
    // Its slot may be that of one whose death is not yet confirmed.
    if (const sim::Row row = shown.slot_row(seat_, slot); !shown.has(row, sim::trait::alive))
      copy_row(shown.entities, row, guess.entities, born);
  });
}

void Composer::show_shots(sim::World& shown, sim::Tick tick) {
  const sim::Shots& confirmed = shown.shots;
  const sim::Tick depth = tick - shown.tick();
  for (sim::u32 shot = 0; shot < row_count(confirmed); ++shot) {
    if (confirmed.fired[shot] <= confirmed_tick_) continue;
    const sim::u32 row = sim::add_row(shots_);
    copy_row(shots_, row, confirmed, shot);
    shots_.fired[row] += depth;
    shots_.lands[row] += depth;
  }
  sim::keep_rows(shots_, [&](sim::u32 shot) { return shots_.lands[shot] > tick; });
  shown.shots = shots_;
}

void Composer::index(sim::World& shown) {
  tree_builder_.resize(shown.rows());
  for (sim::Row row = 0; row < shown.rows(); ++row) {
    if (shown.has(row, sim::trait::alive)) {
      tree_builder_.put(row, {.position = shown.entities.position[row], .row = row});
    } else {
      tree_builder_.leave_out(row);
    }
  }
  sim::SerialExecutor executor;
  shown.tree.rebuild(tree_builder_, executor);
}

void align_events(std::span<sim::Event> events, const sim::World& confirmed, const sim::World& shown,
                  const sim::World& before) {
  for (sim::Event& event : events) {
    event.tick += shown.tick() - confirmed.tick();
    // An impact's entity is the shooter.
    if (!event.entity || event.kind == sim::EventKind::impact) continue;
    for (const sim::World* world : {&before, &shown}) {
      if (const sim::Row row = world->find(event.entity); row != sim::no_row) event.at = world->entities.position[row];
    }
  }
}

}  // namespace muster::app
