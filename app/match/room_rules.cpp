#include "app/match/room_rules.hpp"

#include <utility>

#include "app/match/lobby_rules.hpp"
#include "net/protocol/plain_text.hpp"
#include "sim/data/error.hpp"
#include "sim/math/random.hpp"
#include "sim/record/codec.hpp"

namespace muster::app {
namespace {

/// A member may send ten lines or pings at once, and then two a second.
bool may_make_noise(Member& member) {
  constexpr sim::u32 each = 15;
  if (member.noise > 9 * each) return false;
  member.noise += each;
  return true;
}

NoticeKind notice_of(net::Departure cause) {
  switch (cause) {
    case net::Departure::quit: return NoticeKind::quit;
    case net::Departure::voted_out: return NoticeKind::voted_out;
    case net::Departure::kicked: return NoticeKind::kicked;
    case net::Departure::vanished: break;
  }
  return NoticeKind::vanished;
}

/// Applies one step.
class RoomStep {
 public:
  explicit RoomStep(RoomState& room) : room_(room) {}

  StepEffects run(const net::Step& step) {
    for (const net::Change& change : step.changes) take(change);
    for (Member& member : room_.members) member.noise -= std::min<sim::u32>(member.noise, 1);
    for (const net::Message& message : step.messages) take(message);
    switch (room_.phase) {
      case RoomPhase::lobby: start_if_ready(); break;
      case RoomPhase::loading: play_if_loaded(); break;
      default: end_if_deserted();
    }
    choose_keeper();
    return std::move(effects_);
  }

 private:
  bool in_lobby() const { return room_.phase == RoomPhase::lobby; }
  bool leads(const Member& member) const { return room_.leader() == &member; }
  /// An observer or a beaten player may not hold up the match, unless nobody else is left to run it.
  bool may_steer(const Member& member) const { return room_.contends(member) || member.id == room_.keeper; }
  void tell(const Member& member, NoticeKind kind, sim::u32 number = 0, std::string detail = {}) {
    effects_.remarks.push_back({{0, member.shown_name(), member.seat, RoomNotice{kind, number, std::move(detail)}}});
  }
  void tell_only(const Member& member, NoticeKind kind, std::string detail = {}) {
    tell(member, kind, 0, std::move(detail));
    effects_.remarks.back().audience = net::PeerSet{}.set(member.id);
  }

  net::PeerSet team_of(const Member& member) const {
    const auto team = [&](const Member& one) {
      return one.seat ? std::optional(room_.plan.seats[*one.seat].team) : std::nullopt;
    };
    net::PeerSet mates;
    for (const Member& other : room_.members) mates[other.id] = other.wish && team(other) == team(member);
    return mates;
  }

  void take(const net::Change& change) {
    Member* member = room_.member(change.peer);
    if (member == nullptr) {
      if (change.kind != net::Change::Kind::joined) return;
      room_.members.push_back({.id = change.peer, .key = change.key, .name = change.name, .founder = !room_.keeper});
      room_.keeper = room_.keeper.value_or(change.peer);
    } else if (change.kind == net::Change::Kind::left) {
      see_off(*member, change.cause);
      std::erase_if(room_.members, [&](const Member& other) { return other.id == change.peer; });
    } else {
      member->active = change.kind == net::Change::Kind::activated;
    }
  }

  void see_off(Member& member, net::Departure cause) {
    if (!std::exchange(member.leaving, true) && member.wish) tell(member, notice_of(cause));
    // Those who stay may have no window to resume it with.
    if (room_.paused_by == member.id) set_paused(member, false);
    if (const std::optional<sim::Seat> seat = std::exchange(member.seat, std::nullopt)) {
      room_.claims[*seat]->away = true;
      if (in_lobby() || cause == net::Departure::kicked) lobby::unseat(room_, *seat);
      if (!in_lobby()) effects_.vacated.push_back(*seat);
      if (room_.phase == RoomPhase::playing && cause == net::Departure::vanished) room_.steps_left = deserted_steps;
    }
  }

  void take(const net::Message& packed) {
    Member* author = room_.member(packed.author);
    const std::optional<RoomMessage> message = unpack_message(packed.bytes);
    if (author == nullptr || !message) return;
    if (std::holds_alternative<Orders>(*message)) {
      effects_.ordered.push_back(author->id);
    } else if (!std::holds_alternative<GameMessage>(*message)) {
      effects_.spoke.set(author->id);
    }
    if (author->wish.has_value() == std::holds_alternative<Hello>(*message)) return;
    try {
      std::visit([&](const auto& kind) { take(*author, kind); }, *message);
    } catch (const sim::DataError& error) {
      constexpr std::size_t max_cause_bytes = 400;
      if (in_lobby()) tell_only(*author, NoticeKind::refused, net::plain_text(error.what(), max_cause_bytes));
    }
  }

  void take(Member& author, const Hello& hello) {
    if (hello.wish == Wish::serve && author.founder) room_.server = author.key;
    const bool serves = hello.wish == Wish::serve && room_.server == author.key;
    const bool crowded = room_.observer_count() >= max_observers;
    if (hello.wish == Wish::play) {
      if (hello.seat && room_.is_free(*hello.seat) && in_lobby()) lobby::seat(room_, author, *hello.seat);
      lobby::find_seat(room_, author);
    }
    if (!author.seat && !serves && crowded) return;
    author.wish = serves ? Wish::serve : hello.wish == Wish::play ? Wish::play : Wish::observe;
    author.ready = in_lobby() && (hello.ready || room_.starts_when_full);
    // One who comes back is announced when the seat is theirs again.
    if (author.founder || (author.seat && room_.claims[*author.seat]->away)) return;
    tell(author, !in_lobby() && author.seat ? NoticeKind::took_seat : NoticeKind::joined);
    if (author.wish == Wish::play && !author.seat) tell_only(author, NoticeKind::no_seat);
  }

  void take(Member& author, const Loaded& loaded) {
    if (!in_lobby() && loaded.round == room_.round) author.loaded = true;
  }

  void take(Member& author, const Goodbye& /*goodbye*/) {
    see_off(author, net::Departure::quit);
    author.wish = Wish::observe;
  }

  void take(const Member& author, const Orders& orders) {
    if (room_.phase != RoomPhase::playing || !may_steer(author)) return;
    std::array<std::size_t, sim::max_seats> weights{};
    for (const sim::SeatCommand& order : room_.orders) weights[order.seat] += weight_of(order.command);
    for (sim::SeatCommand& order : sim::unpack_commands(orders.commands)) {
      if (order.seat >= room_.seat_count()) continue;
      if (author.seat != order.seat && (author.id != room_.keeper || !room_.needs_bot(order.seat))) continue;
      weights[order.seat] += weight_of(order.command);
      if (weights[order.seat] <= max_order_weight) room_.orders.push_back(std::move(order));
    }
  }

  void take(const Member& author, const GameMessage& message) {
    effects_.game_messages.push_back({author.id, message.bytes});
  }

  void take(const Member& author, const PackedMap& choice) {
    if (!in_lobby() || !leads(author)) return;
    lobby::change(room_, choice);
    tell(author, NoticeKind::chose_map, 0, net::plain_text(room_.plan.map->name, max_chat_bytes));
  }

  template <class Change>
    requires requires(RoomState& room, const Change& change) { lobby::change(room, change); }
  void take(const Member& author, const Change& change) {
    if (in_lobby() && leads(author)) lobby::change(room_, change);
  }

  void take(const Member& author, const EditSeat& edit) {
    if (in_lobby() && (leads(author) || author.seat == edit.seat)) lobby::change(room_, edit);
  }

  void take(Member& author, const SetReady& mark) { author.ready = in_lobby() && mark.ready; }

  void take(Member& author, const Observe& /*request*/) {
    if (!in_lobby() || author.wish != Wish::play) return;
    if (author.seat && room_.observer_count() >= max_observers) return;
    if (author.seat) lobby::unseat(room_, *author.seat);
    author.wish = Wish::observe;
  }

  void take(Member& author, const TakeSeat& choice) {
    if (author.wish == Wish::serve || author.leaving) return;
    const std::optional<sim::Seat> own = room_.seat_for(author.key);
    if (in_lobby() || !own ? !room_.is_free(choice.seat) : own != choice.seat) return;
    lobby::seat(room_, author, choice.seat);
    if (!in_lobby() && !own) tell(author, NoticeKind::took_seat);
  }

  void take(Member& author, const Chat& chat) {
    const std::string text = net::plain_text(chat.text, max_chat_bytes);
    if (text.empty() || chat.audience > Audience::team || !may_make_noise(author)) return;
    effects_.remarks.push_back({{0, author.shown_name(), author.seat, Chat{chat.audience, text}}});
    if (chat.audience == Audience::team) effects_.remarks.back().audience = team_of(author);
  }

  void take(Member& author, const PackedPing& ping) {
    const sim::Vec2 at{{static_cast<sim::i32>(ping.raw_x)}, {static_cast<sim::i32>(ping.raw_y)}};
    if (room_.phase != RoomPhase::playing || !room_.plan.map->bounds().box().contains(at)) return;
    if (!may_make_noise(author)) return;
    effects_.remarks.push_back({{0, author.shown_name(), author.seat, Ping{at}}, team_of(author)});
  }

  void take(const Member& author, const Kick& kick) {
    const Member* target = room_.member(kick.member);
    if (!leads(author) || target == nullptr || target == &author || target->active) return;
    if (!room_.in_play(*target)) effects_.kicked.set(target->id);
  }

  void take(const Member& author, const SetSpeed& speed) {
    if (!(in_lobby() ? leads(author) : may_steer(author)) || speed.percent == room_.speed_percent) return;
    if (speed.percent < min_speed_percent || speed.percent > max_speed_percent) return;
    room_.speed_percent = speed.percent;
    tell(author, NoticeKind::set_speed, speed.percent);
  }

  void take(const Member& author, const SetPaused& pause) {
    const bool may = may_steer(author) || (author.seat && !pause.paused);
    if (room_.phase == RoomPhase::playing && may && pause.paused != room_.paused_by.has_value())
      set_paused(author, pause.paused);
  }

  void set_paused(const Member& member, bool paused) {
    room_.paused_by = paused ? std::optional(member.id) : std::nullopt;
    tell(member, paused ? NoticeKind::paused : NoticeKind::resumed);
  }

  void start_if_ready() {
    for (Member& member : room_.members) {
      if (member.wish == Wish::play && !member.seat) lobby::find_seat(room_, member);
    }
    if (!lobby::can_start(room_)) return;
    room_.phase = RoomPhase::loading;
    ++room_.round;
    room_.cast = room_.claims;
    room_.steps_left = loading_steps;
  }

  void play_if_loaded() {
    const auto is_late = [](const Member& member) { return member.seat && !(member.loaded && member.active); };
    if (std::ranges::any_of(room_.members, is_late) && room_.steps_left-- > 1) return;
    for (const Member& member : room_.members) {
      if (!is_late(member)) continue;
      room_.claims[*member.seat]->away = true;
      tell(member, NoticeKind::late);
    }
    room_.phase = RoomPhase::playing;
    room_.steps_left = 0;
    // From now on a newcomer gets the world itself.
    if (room_.saved) room_.saved->snapshot = net::Bytes{};
  }

  void end_if_deserted() {
    bool attended = std::ranges::none_of(room_.cast, &std::optional<Claim>::has_value);
    for (const Member& member : room_.members) {
      if (!member.seat) continue;
      attended = true;
      const bool back = member.loaded && (member.active || !room_.in_play(member));
      if (back && std::exchange(room_.claims[*member.seat]->away, false)) tell(member, NoticeKind::returned);
    }
    if (room_.steps_left > 0) --room_.steps_left;
    if (attended || room_.steps_left > 0) return;
    effects_.remarks.push_back({{.content = RoomNotice{NoticeKind::abandoned}}});
    return_to_lobby(room_);
  }

  void choose_keeper() {
    const auto merit = [&](const Member& member) {
      const bool in_play = room_.phase == RoomPhase::loading ? member.wish == Wish::serve : room_.in_play(member);
      return std::tuple(!member.leaving, member.active && in_play, member.active, member.id == room_.keeper, in_play,
                        member.seat.has_value(), member.wish.has_value());
    };
    const auto best = std::ranges::max_element(room_.members, {}, merit);
    if (best != room_.members.end()) room_.keeper = best->id;
  }

  RoomState& room_;
  StepEffects effects_;
};

}  // namespace

StepEffects apply_step(RoomState& room, const net::Step& step) { return RoomStep(room).run(step); }

void return_to_lobby(RoomState& room) {
  room.phase = RoomPhase::lobby;
  room.plan.seed = sim::scramble(room.plan.seed + 1);
  room.saved.reset();
  room.cast.clear();
  room.beaten = 0;
  room.paused_by.reset();
  room.steps_left = 0;
  room.orders.clear();
  for (Member& member : room.members) member.ready = member.loaded = false;
  for (sim::Seat seat = 0; seat < room.seat_count(); ++seat) {
    if (room.member_in(seat) == nullptr) room.claims[seat].reset();
    if (room.claims[seat]) room.claims[seat]->away = false;
  }
}

}  // namespace muster::app
