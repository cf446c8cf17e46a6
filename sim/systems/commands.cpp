#include "sim/player_view.hpp"
#include "sim/systems/cheats.hpp"
#include "sim/systems/construction.hpp"
#include "sim/systems/endings.hpp"
#include "sim/systems/lifecycle.hpp"
#include "sim/systems/orders.hpp"
#include "sim/systems/phases.hpp"
#include "sim/systems/production.hpp"
#include "sim/systems/tasks.hpp"

namespace muster::sim {
namespace {

/// Checks and carries out the commands of one seat.
class Adjutant {
 public:
  Adjutant(Context& context, Seat seat) : context_(context), world_(context.world), view_(world_, seat), seat_(seat) {}

  Refusal operator()(const Select& select) {
    if (select.selection >= selection_registers) return Refusal::invalid;
    const auto bit = static_cast<u8>(1U << select.selection);
    Entities& entities = world_.entities;
    for (const Row page : world_.pages[seat_]) {
      for (u8& registers : registers_of(page)) registers &= static_cast<u8>(~bit);
    }
    for (const u32 slot : select.slots) {
      const Row row = world_.slot_row(seat_, slot);
      if (row != no_row && world_.has(row, trait::alive) && entities.born[row] <= select.made_at)
        entities.selected[row] |= bit;
    }
    return Refusal::none;
  }

  Refusal operator()(const Order& order) { return give_order(context_, seat_, selected(order.selection), order); }

  Refusal operator()(const Build& build) {
    selected(build.selection);
    std::vector<Row>& builders = context_.selection;
    std::erase_if(builders, [&](Row row) {
      return !world_.has(row, trait::worker) || std::ranges::count(world_.type_of(row).makes, build.type) == 0;
    });
    if (builders.empty()) return Refusal::invalid;
    std::erase_if(builders, [&](Row row) { return build.queued && task_count(world_, row) > max_queue_length; });
    if (builders.empty()) return Refusal::queue_full;
    if (const Refusal why = view_.can_make(build.type); why != Refusal::none) return why;
    if (const Refusal why = view_.can_place(build.type, build.top_left); why != Refusal::none) return why;
    const Row site = plan_site(context_, seat_, build.type, build.top_left);
    if (site == no_row) return Refusal::entity_limit;
    const Task task{
        .kind = OrderKind::repair, .subject = world_.entities.id[site].raw, .goal = world_.entities.position[site]};
    for (const Row builder : builders) assign_task(world_, builder, task, build.queued);
    return Refusal::none;
  }

  Refusal operator()(const Produce& produce) {
    const auto buildings = selected(produce.selection);
    Refusal why = Refusal::none;
    for (i32 made = 0; made < produce.count && why == Refusal::none; ++made) {
      why = view_.can_make(produce.type);
      if (why == Refusal::none)
        why = order_job(world_, buildings, {.kind = OrderKind::produce, .subject = produce.type});
    }
    return why;
  }

  Refusal operator()(const Research& research) {
    if (const Refusal why = view_.can_research(research.upgrade); why != Refusal::none) return why;
    return order_job(world_, selected(research.selection), {.kind = OrderKind::research, .subject = research.upgrade});
  }

  Refusal operator()(const Cancel& cancel) {
    const Row row = world_.find(cancel.building);
    if (row == no_row || cancel.building.seat() != seat_ || !world_.has(row, trait::building)) return Refusal::invalid;
    if (!world_.has(row, trait::unfinished))
      return cancel_job(world_, row, cancel.job) ? Refusal::none : Refusal::invalid;
    abandon_site(context_, row);
    return Refusal::none;
  }

  Refusal operator()(const SetRepeat& command) {
    for (const Row row : selected(command.selection)) {
      Traits& traits = world_.entities.traits[row];
      if (world_.has(row, trait::building))
        traits = static_cast<Traits>(command.repeat ? traits | trait::repeats : traits & ~trait::repeats);
    }
    return Refusal::none;
  }

  Refusal operator()(const SetStance& command) {
    if (command.stance > Stance::hold_fire) return Refusal::invalid;
    for (const Row row : selected(command.selection)) world_.entities.stance[row] = command.stance;
    return Refusal::none;
  }

  Refusal operator()(const GiveOre& gift) {
    if (gift.to >= world_.seat_count() || gift.to == seat_ || !view_.is_friend(gift.to) || view_.is_defeated(gift.to) ||
        gift.amount <= 0) {
      return Refusal::invalid;
    }
    if (world_.seats.ore[seat_] < gift.amount) return Refusal::no_ore;
    receive(world_, seat_, -gift.amount);
    receive(world_, gift.to, gift.amount);
    context_.tell(gift.to, {.kind = EventKind::gift, .value = gift.amount});
    return Refusal::none;
  }

  Refusal operator()(const Surrender& /*command*/) {
    defeat(context_, seat_);
    return Refusal::none;
  }

  Refusal operator()(const Cheat& cheat) { return apply_cheat(context_, cheat); }

 private:
  std::span<u8, page_rows> registers_of(Row page) {
    return std::span<u8, page_rows>{&world_.entities.selected[page], page_rows};
  }

  std::span<const Row> selected(Register selection) {
    std::vector<Row>& rows = context_.selection;
    rows.clear();
    if (selection >= selection_registers) return rows;
    const auto holds = [&](u8 registers) { return (registers >> selection & 1U) != 0; };
    for (const Row page : world_.pages[seat_]) {
      // A small selection from a huge army misses most pages, and this test takes a few vector instructions.
      u8 in_any = 0;
      for (const u8 registers : registers_of(page)) in_any |= registers;
      for (Row row = page; holds(in_any) && row < page + page_rows; ++row) {
        if (holds(world_.entities.selected[row])) rows.push_back(row);
      }
    }
    return rows;
  }

  Context& context_;
  World& world_;
  PlayerView view_;
  Seat seat_;
};

}  // namespace

void apply_commands(Context& context, std::span<const SeatCommand> commands) {
  if (commands.empty()) return;
  context.for_each_seat([&](Seat seat) {
    Adjutant adjutant(context, seat);
    for (const SeatCommand& given : commands) {
      if (given.seat != seat || context.world.seats.defeated[seat] != 0) continue;
      if (const Refusal why = std::visit(adjutant, given.command); why != Refusal::none) context.refuse(seat, why);
    }
  });
}

}  // namespace muster::sim
