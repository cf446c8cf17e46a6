#include "app/match/lobby_rules.hpp"

#include <fmt/core.h>

#include "app/files/files.hpp"
#include "sim/data/error.hpp"
#include "sim/data/toml_value.hpp"
#include "sim/record/compression.hpp"

namespace muster::app::lobby {
namespace {

/// The lowest value that no seat has.
sim::u8 first_unused(const sim::Setup& plan, sim::u8 sim::SeatSetup::* field) {
  sim::u8 value = 0;
  while (std::ranges::contains(plan.seats, value, field)) ++value;
  return value;
}

/// Whoever had the value gets the seat's old one.
void exchange(sim::Setup& plan, sim::Seat seat, sim::u8 sim::SeatSetup::* field, sim::u8 value) {
  const auto holder = std::ranges::find(plan.seats, value, field);
  if (holder != plan.seats.end()) (*holder).*field = plan.seats[seat].*field;
  plan.seats[seat].*field = value;
}

void require_seat(const RoomState& room, sim::Seat seat) {
  if (seat >= room.seat_count()) throw sim::DataError(fmt::format("there is no seat {}", seat));
}

sim::Setup plan_to_change(const RoomState& room) {
  if (room.saved) throw sim::DataError("a saved match keeps its map, settings and seats");
  return room.plan;
}

/// Nobody should find themselves in a match other than the one they said yes to.
void clear_ready_marks(RoomState& room) {
  for (Member& member : room.members) member.ready = member.ready && room.starts_when_full;
}

/// Seats that it lacks are taken from the end.
void adopt(RoomState& room, sim::Setup plan) {
  sim::validate(plan);
  for (auto seat = static_cast<sim::Seat>(plan.seats.size()); seat < room.seat_count(); ++seat) unseat(room, seat);
  room.claims.resize(plan.seats.size());
  room.plan = std::move(plan);
  clear_ready_marks(room);
}

sim::i32 as_count(sim::u32 number) { return static_cast<sim::i32>(std::min<sim::u32>(number, INT32_MAX)); }

}  // namespace

void seat(RoomState& room, Member& member, sim::Seat seat) {
  if (member.seat && member.seat != seat) unseat(room, *member.seat);
  if (!room.claims[seat]) room.claims[seat] = Claim{member.key};
  if (member.name.empty()) member.name = room.claims[seat]->name;
  room.claims[seat]->name = member.name;
  member.seat = seat;
  member.wish = Wish::play;
}

void find_seat(RoomState& room, Member& member) {
  std::optional<sim::Seat> best = room.seat_for(member.key);
  for (const bool by_name : {true, false}) {
    for (sim::Seat free = 0; !best && free < room.seat_count(); ++free) {
      if (room.is_free(free) && (!by_name || (room.saved && room.plan.seats[free].name == member.name))) best = free;
    }
  }
  if (best) seat(room, member, *best);
}

void unseat(RoomState& room, sim::Seat seat) {
  if (const Member* player = room.member_in(seat)) room.member(player->id)->seat.reset();
  room.claims[seat].reset();
}

void change(RoomState& room, const PackedMap& choice) {
  sim::Setup plan = plan_to_change(room);
  const std::vector<sim::u8> text = sim::decompress(choice.text, sim::max_toml_size);
  plan.map = std::make_shared<const sim::Map>(sim::parse_map(as_text(text), "the chosen map"));
  plan.seats.resize(std::clamp<std::size_t>(plan.map->starts.size(), 1, plan.seats.size()));
  for (sim::u8 start = 0; sim::SeatSetup& seat : plan.seats) seat.start = start++;
  adopt(room, std::move(plan));
}

void change(RoomState& room, const PackedSettings& settings) {
  sim::Setup plan = plan_to_change(room);
  plan.mode = settings.army ? sim::Mode::battle : sim::Mode::skirmish;
  plan.army_size = as_count(settings.army.value_or(0));
  plan.armies.clear();
  plan.unit_cap = as_count(settings.unit_cap);
  plan.cheats = settings.cheats;
  adopt(room, std::move(plan));
  room.random_starts = settings.random_starts;
}

void change(RoomState& room, const AddSeat& /*addition*/) {
  sim::Setup plan = plan_to_change(room);
  plan.seats.push_back({.team = first_unused(plan, &sim::SeatSetup::team),
                        .start = first_unused(plan, &sim::SeatSetup::start),
                        .colour = first_unused(plan, &sim::SeatSetup::colour)});
  adopt(room, std::move(plan));
}

void change(RoomState& room, const RemoveSeat& removal) {
  require_seat(room, removal.seat);
  sim::Setup plan = plan_to_change(room);
  plan.seats.erase(plan.seats.begin() + removal.seat);
  sim::validate(plan);
  unseat(room, removal.seat);
  room.claims.erase(room.claims.begin() + removal.seat);
  for (Member& member : room.members) {
    if (member.seat > removal.seat) --*member.seat;
  }
  room.plan = std::move(plan);
  clear_ready_marks(room);
}

void change(RoomState& room, const SetBot& choice) {
  require_seat(room, choice.seat);
  sim::Setup plan = room.plan;
  plan.seats[choice.seat].bot = choice.level;
  adopt(room, std::move(plan));
  if (choice.level) unseat(room, choice.seat);
}

void change(RoomState& room, const EditSeat& edit) {
  require_seat(room, edit.seat);
  sim::Setup plan = plan_to_change(room);
  exchange(plan, edit.seat, &sim::SeatSetup::colour, edit.colour);
  exchange(plan, edit.seat, &sim::SeatSetup::start, edit.start);
  sim::SeatSetup& seat = plan.seats[edit.seat];
  const bool changes_odds = seat.team != edit.team || seat.handicap != edit.handicap;
  seat.team = edit.team;
  seat.handicap = edit.handicap;
  sim::validate(plan);
  room.plan = std::move(plan);
  if (changes_odds) clear_ready_marks(room);
}

bool can_start(const RoomState& room) {
  for (sim::Seat seat = 0; seat < room.seat_count(); ++seat) {
    if (room.is_free(seat)) return false;
  }
  const Member* leader = room.leader();
  return leader != nullptr && leader->ready &&
         std::ranges::all_of(room.members, [](const Member& member) { return member.ready || !member.seat; });
}

}  // namespace muster::app::lobby
