#include "app/match/room_view.hpp"

namespace muster::app {
namespace {

Lag lag_of(net::Lag lag) {
  switch (lag) {
    case net::Lag::link: return Lag::link;
    case net::Lag::processor: return Lag::processor;
    case net::Lag::none: break;
  }
  return Lag::none;
}

Transfer transfer_of(const net::Progress& progress) { return {progress.done, progress.total}; }

}  // namespace

RoomView view_of(const RoomState& room, MemberId self) {
  const sim::Setup& plan = room.plan;
  RoomView view{.phase = room.phase,
                .has_password = room.has_password,
                .setup = std::make_shared<const sim::Setup>(room.named_plan(room.claims)),
                .settings = {plan.mode == sim::Mode::battle ? std::optional(plan.army_size) : std::nullopt,
                             plan.unit_cap, room.random_starts, plan.cheats},
                .speed_percent = room.speed_percent};
  if (room.saved) view.resumes_at = room.saved->tick;
  if (room.paused_by) view.paused_by = room.member(*room.paused_by)->shown_name();
  for (sim::Seat seat = 0; seat < room.seat_count(); ++seat) {
    const Member* player = room.member_in(seat);
    view.seats.push_back({room.seat_state(seat), player != nullptr ? std::optional(player->id) : std::nullopt});
  }
  for (const Member& member : room.members) {
    if (!member.wish || member.leaving) continue;
    view.members.push_back({.id = member.id,
                            .name = member.shown_name(),
                            .seat = member.seat,
                            .local = member.id == self,
                            .leader = room.leader() == &member,
                            .server = member.wish == Wish::serve,
                            .ready = member.ready,
                            .active = member.active});
  }
  return view;
}

void add_report(RoomView& view, const net::Report& report) {
  if (report.stage == net::Report::Stage::loading) view.receiving = transfer_of(report.loading);
  // It has all of the state, and is building the world from it.
  const bool building = view.phase == RoomPhase::connecting && report.stage == net::Report::Stage::inside;
  if (building && !view.place.empty()) view.receiving = {1, 1};
  view.reconnecting = view.phase != RoomPhase::connecting && report.stage < net::Report::Stage::inside;
  view.stalled = report.stalled;
  view.drop_after = report.drop_after;
  view.quorum = static_cast<sim::u32>(report.quorum);
  view.lacks_quorum = report.lacks_quorum;
  const MemberView* local = view.local();
  for (MemberView& member : view.members) {
    const auto peer = std::ranges::find(report.peers, member.id, &net::PeerReport::id);
    if (peer == report.peers.end()) continue;
    member.relayed = peer->relayed;
    member.round_trip = peer->round_trip;
    member.lag = lag_of(peer->lag);
    member.silence = peer->silence;
    member.votes_against = static_cast<sim::u32>(peer->votes_against.count());
    member.has_my_vote = local != nullptr && peer->votes_against[local->id];
    if (peer->sending) member.sending = transfer_of(*peer->sending);
  }
}

net::Advert advert_of(const RoomState& room, MemberId self, sim::Tick tick) {
  const auto server = std::ranges::find(room.members, std::optional(Wish::serve), &Member::wish);
  const Member* patron = server != room.members.end() ? &*server : room.leader();
  net::Advert advert{
      .peer = self,
      .name = patron != nullptr ? patron->shown_name() : room.plan.map->name,
      .details = {.map = room.plan.map->name,
                  .seats = room.seat_count(),
                  .observers = static_cast<sim::u8>(room.observer_count()),
                  .running = room.phase != RoomPhase::lobby,
                  .has_password = room.has_password,
                  .seconds_played = room.phase == RoomPhase::playing ? tick / sim::ticks_per_second : 0}};
  for (sim::Seat seat = 0; seat < room.seat_count(); ++seat) {
    if (room.member_in(seat) != nullptr) ++advert.details.players;
    if (room.is_free(seat)) ++advert.details.free_seats;
  }
  return advert;
}

}  // namespace muster::app
