#include "app/match/participant.hpp"

#include <cmath>

#include "app/desync/report.hpp"
#include "app/match/connection.hpp"
#include "net/protocol/packing.hpp"
#include "sim/data/error.hpp"
#include "sim/record/codec.hpp"
#include "sim/record/snapshot.hpp"
#include "sim/simulation.hpp"

namespace muster::app {
namespace {

/// A follower with no more steps waiting than this keeps up with the stream.
constexpr sim::u32 small_backlog = 8;
constexpr sim::u32 steps_to_hand_over = 300;
/// Leaves time to read the results.
constexpr sim::u32 steps_before_rematch = 300;

/// All that a newcomer gets.
struct RoomSnapshot {
  net::Bytes room;
  std::vector<Departure> departures;
  /// Empty unless the match has begun.
  net::Bytes game;

  static auto fields(auto& m) { return std::tie(m.room, m.departures, m.game); }
};

/// What a replay keeps of a remark. A replay may be passed on, so not what a team said to itself.
std::optional<sim::ControlEvent> control_event(const Remark& remark) {
  const Line& line = remark.line;
  const auto event = [&](sim::ControlKind kind, std::string text = {}) {
    return sim::ControlEvent{.kind = kind, .seat = line.seat, .name = line.name, .text = std::move(text)};
  };
  if (!remark.audience.all()) return std::nullopt;
  if (const auto* chat = std::get_if<Chat>(&line.content)) return event(sim::ControlKind::chat, chat->text);
  const auto* notice = std::get_if<RoomNotice>(&line.content);
  if (notice == nullptr) return std::nullopt;
  switch (notice->kind) {
    case NoticeKind::joined:
    case NoticeKind::returned:
    case NoticeKind::took_seat: return event(sim::ControlKind::joined);
    case NoticeKind::quit:
    case NoticeKind::vanished:
    case NoticeKind::voted_out:
    case NoticeKind::kicked: return event(sim::ControlKind::left);
    case NoticeKind::paused: return event(sim::ControlKind::paused);
    case NoticeKind::resumed: return event(sim::ControlKind::resumed);
    default: return std::nullopt;
  }
}

/// Such as armies that do not fit, which only placing them shows. Every peer finds the same.
bool is_unplayable(std::shared_ptr<const sim::Setup> setup) {
  try {
    const sim::Simulation trial(std::move(setup));
    return false;
  } catch (const sim::DataError&) {
    return true;
  }
}

}  // namespace

net::Bytes pack_orders(std::span<const sim::SeatCommand> commands) {
  return pack_message(Orders{sim::pack_commands(commands)});
}

Participant::Participant(Purpose purpose, PeerOptions options)
    : purpose_(std::move(purpose)), options_(std::move(options)) {}

void Participant::take(const net::Event& event) {
  try {
    std::visit([this](const auto& kind) { handle(kind); }, event);
  } catch (const std::exception& error) {
    fail(error);
  }
}

std::vector<sim::SeatCommand> Participant::think() {
  if (!std::exchange(bots_due_, false) || !in_match_) return {};
  SeatSet minded;
  for (sim::Seat seat = 0; seat < room_->seat_count(); ++seat)
    minded[seat] = room_->claims[seat] && room_->needs_bot(seat);
  std::vector<sim::SeatCommand> commands = bots_.think(game_->world(), bot_seats(), minded);
  if (!game_->phases().empty()) game_->timer().phase_ended("bots");
  if (!commands.empty()) replies_.messages.push_back(pack_orders(commands));
  return commands;
}

// The messages go before `finish_step`, which lets the next turn be sealed. So alone, bots play the same at any speed.
void Participant::reply(net::Session& session) {
  Replies replies = std::exchange(replies_, {});
  if (replies.quit) return session.quit();
  for (net::Bytes& message : replies.messages) session.submit(std::move(message));
  for (net::PeerId peer = 0; peer < net::max_peers; ++peer) {
    if (replies.kicks[peer]) session.kick(peer);
    if (replies.votes[peer]) session.vote_out(peer);
  }
  if (replies.secede) session.secede();
  if (replies.state) session.provide_state(std::move(*replies.state));
  if (replies.finish_step) {
    session.set_interval(interval());
    session.set_active(room_->wanted_active());
    session.finish_step(replies.checksum);
  }
  if (replies.reload) session.reload();
}

void Participant::ask(const Request& request) {
  if (self() == nullptr) return;
  if (const std::optional<RoomMessage> message = message_for(request)) return say(*message);
  if (const auto* vote = std::get_if<VoteOut>(&request)) {
    if (vote->member < net::max_peers) replies_.votes.set(vote->member);
  } else if (std::holds_alternative<InjectFault>(request)) {
    if (in_match_) game_->inject_fault();
  } else {
    replies_.secede = true;
  }
}

void Participant::leave(Farewell farewell) {
  if (farewell_) return;
  farewell_ = std::move(farewell);
  // The last active peer to quit would take the room with it, and any peer may be about to become that one.
  if (self() != nullptr && (another_stays(false) || another_stays(true))) {
    handover_steps_ = steps_to_hand_over;
    say(Goodbye{});
  } else {
    replies_.quit = true;
  }
}

const Member* Participant::self() const {
  const Member* member = welcomed_ ? room_->member(id_) : nullptr;
  return member != nullptr && member->wish ? member : nullptr;
}

net::Duration Participant::interval() const {
  const RoomPhase phase = room_ ? room_->phase : RoomPhase::connecting;
  if (purpose_.in_a_hurry && phase != RoomPhase::playing) return {};
  const bool ticking = phase == RoomPhase::playing && !room_->paused_by;
  const double speed = ticking ? options_.speed * room_->speed_percent / 100 : 1;
  return round<net::Duration>(std::chrono::duration<double>(1 / (speed * sim::ticks_per_second)));
}

void Participant::handle(const net::Entered& entered) {
  if (const Member* before = self()) purpose_.wish = *before->wish;
  if (room_) note(NoticeKind::reconnected);
  id_ = entered.self;
  welcomed_ = false;
  announcing_ = true;
  replies_ = {.quit = farewell_.has_value()};
  if (farewell_) return;
  bots_.keep_only({});

  Hello hello{purpose_.wish, is_automatic()};
  if (std::optional<Opening> opening = std::exchange(purpose_.opening, std::nullopt)) {
    hello.seat = opening->seat;
    room_ = found_room(std::move(*opening), options_);
    return say(hello);
  }
  say(hello);

  std::optional<RoomSnapshot> snapshot = net::unpack<RoomSnapshot>(entered.state);
  if (!snapshot) throw sim::DataError("the room's state, which another peer sent, is damaged");
  const std::optional<RoomState> before = std::exchange(room_, unpack_room(snapshot->room));
  const bool same_match = in_match_ && before->round == room_->round && before->plan.seed == room_->plan.seed;
  if (in_match_ && !same_match) {
    end_match();
    if (ends_with_match()) return leave({Farewell::Cause::room_ended});
  }
  if (same_match && before->phase == RoomPhase::playing && room_->phase == RoomPhase::playing) {
    game_->reenter(snapshot->game, id_);
  } else if (room_->phase == RoomPhase::playing) {
    in_match_ = false;
    game_.reset();
    game_ = std::make_unique<Game>(std::make_shared<const sim::Setup>(room_->match_setup()),
                                   std::span<const sim::u8>(snapshot->game), place(), options_);
    in_match_ = true;
  } else if (room_->phase == RoomPhase::loading) {
    load_match();
  }
  departures_ = std::move(snapshot->departures);
}

void Participant::handle(const net::StateWanted& /*wanted*/) {
  const bool begun = room_->phase == RoomPhase::playing;
  replies_.state = net::pack(RoomSnapshot{pack_room(*room_), departures_, begun ? game_->save() : net::Bytes{}});
}

void Participant::handle(const net::Step& step) {
  const RoomPhase before = room_->phase;
  const StepEffects effects = apply_step(*room_, step);
  replies_.finish_step = true;
  absorb(effects);
  if (before == RoomPhase::lobby && room_->phase == RoomPhase::loading) {
    replies_.quit = farewell_.has_value();
    if (farewell_) return;
    load_match();
  }
  if (in_match_ || room_->phase == RoomPhase::playing) news_.step = {.turn = step.tick, .seat = place().seat};
  if (room_->phase == RoomPhase::playing) play(step, effects, before != RoomPhase::playing);
  if (in_match_ && room_->phase == RoomPhase::lobby) {
    news_.step->seat.reset();
    end_match();
    if (ends_with_match()) leave({Farewell::Cause::finished});
  }
  if (!step.changes.empty() || effects.spoke.any() || room_->phase != before) news_.room_changed = true;
  announce(step.backlog);
  if (handover_steps_) hand_over();
}

void Participant::handle(const net::Closed& closed) {
  closed_ = news_.room_changed = true;
  if (!farewell_) farewell_ = {farewell_cause(closed.cause), closed.version};
  if (in_match_) end_match();
}

void Participant::absorb(const StepEffects& effects) {
  replies_.kicks |= effects.kicked;
  news_.own_orders += static_cast<std::size_t>(std::ranges::count(effects.ordered, id_));
  for (const Remark& remark : effects.remarks) {
    if (remark.audience[id_] && !farewell_) news_.lines.push_back(remark.line);
    if (const auto event = in_match_ ? control_event(remark) : std::nullopt) game_->recorder().note(*event);
  }
  for (const sim::Seat seat : effects.vacated) departures_.push_back({seat, game_->world().tick() + 1});
  if (!effects.spoke[id_]) return;
  announcing_ = false;
  if (!std::exchange(welcomed_, true)) check_welcome();
}

void Participant::check_welcome() {
  news_.welcomed = true;
  const Member* member = self();
  // With a window, one can watch and wait for a seat.
  const bool seatless = member != nullptr && member->wish == Wish::play && !member->seat && !member->founder;
  if (member == nullptr || (seatless && options_.headless)) leave({Farewell::Cause::full});
}

void Participant::load_match() {
  const auto setup = std::make_shared<const sim::Setup>(room_->match_setup());
  in_match_ = false;
  game_.reset();
  departures_.clear();
  bots_.keep_only({});
  try {
    std::optional<sim::State> saved;
    if (room_->saved) saved = sim::load_snapshot(room_->saved->snapshot);
    game_ = std::make_unique<Game>(setup, std::move(saved), place(), options_);
    in_match_ = true;
  } catch (const sim::DataError& error) {
    if (room_->saved || !is_unplayable(setup)) throw;
    return_to_lobby(*room_);
    news_.room_changed = true;
    rest_steps_ = steps_before_rematch;
    ends_with_match() ? leave({Farewell::Cause::error, error.what()}) : note(NoticeKind::refused, error.what());
  }
}

// The first step runs no tick, so that the peers compare the state that they start from.
void Participant::play(const net::Step& step, const StepEffects& effects, bool first) {
  PeerSeats seats;
  for (const Member& member : room_->members) seats[member.id] = member.seat;
  for (const net::Message& message : effects.game_messages) game_->hear(message.author, message.bytes);
  game_->judge(step, seats);
  const bool ticks = !first && !room_->paused_by && !game_->healing();
  if (ticks) game_->step(news_.step->commands.emplace(std::exchange(room_->orders, {})));
  news_.step->tick = game_->world().tick();
  news_.step->running = !room_->paused_by && !game_->healing();
  bots_due_ = ticks || first;
  news_.ticked = news_.ticked || bots_due_;
  settle(game_->answer(step.tick));
  bots_.keep_only(bot_seats());
}

void Participant::settle(const Game::Answer& answer) {
  replies_.checksum = answer.checksum;
  replies_.reload = answer.astray;
  replies_.votes |= answer.expelled;
  for (const net::Bytes& message : answer.messages) say(GameMessage{message});
  for (const Desync& desync : answer.desyncs) {
    const std::string report = desync.report.empty() ? "" : " The report is " + desync.report.string();
    note(NoticeKind::desync, describe(desync, *game_->world().setup) + report);
  }
  if (answer.expelled[id_]) leave({Farewell::Cause::diverged});
  if (const auto failure = told_of_recording_ ? std::nullopt : game_->recorder().failure()) {
    told_of_recording_ = true;
    note(NoticeKind::recording_failed, *failure);
  }
  if (game_->finished() && ends_with_match()) leave({Farewell::Cause::finished});

  const std::optional<Tally>& confirmed = game_->confirmed();
  if (!confirmed) return;
  if (std::exchange(room_->beaten, confirmed->defeated) != confirmed->defeated) news_.room_changed = true;
  if (confirmed->over) return_to_lobby(*room_);
}

void Participant::end_match() {
  in_match_ = told_of_recording_ = false;
  ++matches_ended_;
  rest_steps_ = steps_before_rematch;
  summary_ = {.seat = summary_.seat, .left = std::exchange(departures_, {})};
  game_->summarise(summary_);
  summary_.over = summary_.winner || (game_->finished() && summary_.ticks != options_.ticks);
  // Peers that finish together see each other quit.
  std::erase_if(summary_.left, [&](const Departure& left) { return left.tick > summary_.ticks; });
}

void Participant::announce(sim::u32 backlog) {
  if (rest_steps_ > 0) --rest_steps_;
  const Member* member = self();
  if (member != nullptr && in_match_ && !member->leaving) {
    summary_.seat = member->seat;
    game_->recorder().set_seat(member->seat);
  }
  if (member == nullptr || announcing_ || farewell_) return;
  if (room_->phase == RoomPhase::lobby) {
    announcing_ = is_automatic() && !member->ready && rest_steps_ == 0;
    if (announcing_) say(SetReady{});
  } else if (member->seat && !member->loaded) {
    // At the greatest speed nobody is ever seen to keep up.
    announcing_ = backlog <= small_backlog || std::isinf(options_.speed);
    if (announcing_) say(Loaded{room_->round});
  }
}

// Several may be leaving, and an agreement that began before its `Goodbye` may yet make it the only active peer.
void Participant::hand_over() {
  const Member* member = self();
  const bool relieved = member == nullptr || (member->leaving && !member->active && another_stays(true));
  if (relieved || !(another_stays(true) || another_stays(false)) || (*handover_steps_)-- == 0) replies_.quit = true;
}

bool Participant::another_stays(bool active) const {
  return std::ranges::any_of(room_->members, [&](const Member& other) {
    return other.id != id_ && other.wish && !other.leaving && other.active == active;
  });
}

void Participant::note(NoticeKind kind, std::string detail) {
  news_.lines.push_back({.content = RoomNotice{kind, 0, std::move(detail)}});
}

void Participant::fail(const std::exception& error) {
  if (!farewell_) farewell_ = {Farewell::Cause::error, error.what()};
  replies_.quit = true;
}

Game::Place Participant::place() const {
  const Member* member = room_->member(id_);
  return {id_, member != nullptr ? member->seat : std::nullopt, matches_ended_ + 1};
}

SeatSet Participant::bot_seats() const {
  const Member* member = self();
  SeatSet seats;
  if (member == nullptr || room_->phase != RoomPhase::playing) return seats;
  for (sim::Seat seat = 0; seat < room_->seat_count(); ++seat) {
    seats[seat] = room_->needs_bot(seat) ? room_->keeper == id_ : options_.autoplay && member->seat == seat;
  }
  return seats;
}

bool Participant::is_automatic() const {
  return purpose_.in_a_hurry || options_.headless || options_.autoplay || options_.ticks;
}

bool Participant::ends_with_match() const {
  return purpose_.in_a_hurry || options_.ticks || (options_.headless && purpose_.wish != Wish::serve);
}

}  // namespace muster::app
