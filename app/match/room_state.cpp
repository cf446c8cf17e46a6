#include "app/match/room_state.hpp"

#include <fmt/core.h>

#include <utility>

#include "net/protocol/packing.hpp"
#include "net/protocol/plain_text.hpp"
#include "sim/data/error.hpp"
#include "sim/math/random.hpp"
#include "sim/record/codec.hpp"

namespace muster::app {
namespace {

struct PackedRoom {
  RoomState room;
  net::Bytes plan;
  /// From `in_batches`.
  std::vector<net::Bytes> orders;

  static auto fields(auto& m) { return std::tie(m.room, m.plan, m.orders); }
};

/// A long pause can gather more slots than `sim::unpack_commands` takes at once, and more orders than a packed list has
/// items.
std::vector<net::Bytes> in_batches(std::span<const sim::SeatCommand> orders) {
  std::vector<net::Bytes> batches;
  while (!orders.empty()) {
    std::size_t count = 0;
    for (std::size_t weight = 0; count < orders.size() && weight < max_order_weight; ++count)
      weight += weight_of(orders[count].command);
    batches.push_back(sim::pack_commands(orders.first(count)));
    orders = orders.subspan(count);
  }
  return batches;
}

bool is_plain_name(const std::string& name) { return name == net::plain_text(name, net::max_name_bytes); }

bool is_sound(const RoomState& room) {
  const auto sound_claim = [](const std::optional<Claim>& claim) { return !claim || is_plain_name(claim->name); };
  const auto sound_member = [&](const Member& member) {
    return member.id < net::max_peers && room.member(member.id) == &member && is_plain_name(member.name) &&
           member.wish <= Wish::serve && (!member.seat || room.seat_for(member.key) == member.seat);
  };
  const bool in_match = room.phase == RoomPhase::loading || room.phase == RoomPhase::playing;
  return room.claims.size() == room.plan.seats.size() && std::ranges::all_of(room.claims, sound_claim) &&
         (in_match ? room.cast.size() == room.claims.size() : room.phase == RoomPhase::lobby) &&
         std::ranges::all_of(room.cast, sound_claim) && std::ranges::all_of(room.members, sound_member) &&
         (!room.keeper || room.member(*room.keeper) != nullptr) &&
         (!room.paused_by || room.member(*room.paused_by) != nullptr) && room.speed_percent >= min_speed_percent &&
         room.speed_percent <= max_speed_percent &&
         std::ranges::all_of(room.orders, [&](const auto& order) { return order.seat < room.seat_count(); });
}

void shuffle_starts(sim::Setup& setup) {
  std::vector<sim::u8> unused;
  while (unused.size() < setup.map->starts.size()) unused.push_back(static_cast<sim::u8>(unused.size()));
  sim::Random random(setup.seed);
  for (sim::SeatSetup& seat : setup.seats) {
    const auto drawn = unused.begin() + random.below(static_cast<sim::u32>(unused.size()));
    seat.start = *drawn;
    unused.erase(drawn);
  }
}

}  // namespace

std::string Member::shown_name() const {
  if (!name.empty()) return name;
  if (seat) return default_seat_name(*seat, false);
  return wish == Wish::serve ? "Server" : fmt::format("Observer {}", id);
}

const Member* RoomState::member(MemberId id) const {
  const auto found = std::ranges::find(members, id, &Member::id);
  return found == members.end() ? nullptr : &*found;
}

Member* RoomState::member(MemberId id) { return const_cast<Member*>(std::as_const(*this).member(id)); }

const Member* RoomState::member_in(sim::Seat seat) const {
  const auto found = std::ranges::find(members, std::optional(seat), &Member::seat);
  return found == members.end() ? nullptr : &*found;
}

const Member* RoomState::leader() const {
  const auto found = std::ranges::find_if(members, [](const Member& member) {
    return member.wish == Wish::play || (member.founder && member.wish == Wish::observe && !member.leaving);
  });
  return found == members.end() ? nullptr : &*found;
}

SeatState RoomState::seat_state(sim::Seat seat) const {
  if ((beaten >> seat & 1U) != 0) return SeatState::beaten;
  if (!claims[seat]) return plan.seats[seat].bot || phase != RoomPhase::lobby ? SeatState::bot : SeatState::open;
  const Member* player = member_in(seat);
  if (player == nullptr) return SeatState::minded;
  return phase == RoomPhase::lobby || (player->loaded && player->active) ? SeatState::taken : SeatState::loading;
}

std::optional<sim::Seat> RoomState::seat_for(const net::PublicKey& key) const {
  for (sim::Seat seat = 0; seat < seat_count(); ++seat) {
    if (claims[seat] && claims[seat]->key == key) return seat;
  }
  return std::nullopt;
}

bool RoomState::is_free(sim::Seat seat) const {
  return seat < seat_count() && seat_state(seat) == (phase == RoomPhase::lobby ? SeatState::open : SeatState::bot);
}

std::size_t RoomState::observer_count() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      members, [](const Member& member) { return member.wish && member.wish != Wish::serve && !member.seat; }));
}

bool RoomState::needs_bot(sim::Seat seat) const {
  const SeatState state = seat_state(seat);
  return state != SeatState::taken && state != SeatState::beaten;
}

bool RoomState::in_play(const Member& member) const {
  if (member.leaving) return false;
  return member.wish == Wish::serve || (member.loaded && contends(member));
}

net::PeerSet RoomState::wanted_active() const {
  net::PeerSet wanted;
  for (const Member& member : members) wanted[member.id] = in_play(member) || member.id == keeper;
  return wanted;
}

sim::Setup RoomState::named_plan(std::span<const std::optional<Claim>> players) const {
  sim::Setup setup = plan;
  for (sim::Seat seat = 0; seat < seat_count(); ++seat) {
    sim::SeatSetup& named = setup.seats[seat];
    if (players[seat]) named.bot.reset();
    if (players[seat] && !players[seat]->name.empty()) {
      named.name = players[seat]->name;
    } else {
      named.name =
          saved ? net::plain_text(named.name, net::max_name_bytes) : default_seat_name(seat, named.bot.has_value());
    }
  }
  return setup;
}

sim::Setup RoomState::match_setup() const {
  sim::Setup setup = named_plan(cast);
  if (random_starts && setup.mode != sim::Mode::scenario) shuffle_starts(setup);
  return setup;
}

std::size_t weight_of(const sim::Command& command) {
  constexpr std::size_t any_command = 16;
  const auto* select = std::get_if<sim::Select>(&command);
  return any_command + (select != nullptr ? select->slots.size() : 0);
}

RoomState found_room(Opening opening, const PeerOptions& founder) {
  RoomState room{.plan = std::move(opening.plan), .saved = std::move(opening.saved)};
  room.claims.resize(room.plan.seats.size());
  room.starts_when_full = founder.headless;
  room.has_password = !founder.password.empty();
  return room;
}

net::Bytes pack_room(const RoomState& room) {
  return net::pack(PackedRoom{room, sim::pack_setup(room.plan), in_batches(room.orders)});
}

RoomState unpack_room(std::span<const sim::u8> bytes) {
  if (std::optional<PackedRoom> packed = net::unpack<PackedRoom>(bytes)) {
    RoomState& room = packed->room;
    room.plan = sim::unpack_setup(packed->plan);
    for (const net::Bytes& batch : packed->orders) {
      std::ranges::move(sim::unpack_commands(batch), std::back_inserter(room.orders));
    }
    if (is_sound(room)) return std::move(room);
  }
  throw sim::DataError("the room's state, which another peer sent, is damaged");
}

}  // namespace muster::app
