#include "app/match/live_match.hpp"

#include <cmath>

#include "app/files/content.hpp"
#include "app/files/data_folder.hpp"
#include "app/files/saves.hpp"
#include "app/match/narration.hpp"
#include "app/match/room_view.hpp"
#include "sim/data/error.hpp"

namespace muster::app {
namespace {

/// While no step comes, the match looks this often at its requests.
constexpr std::chrono::milliseconds idle_interval{50};
/// A shorter stall is not worth a message.
constexpr std::chrono::milliseconds notable_stall{400};
constexpr std::chrono::milliseconds slowest_shown_pace{200};
constexpr std::chrono::seconds advert_interval{1};
constexpr std::chrono::seconds longest_handover{3};
constexpr std::size_t kept_lines = 300;

Purpose purpose_of(const Role& role) {
  if (const auto* solo = std::get_if<Solo>(&role)) return {make_opening(solo->setup), Wish::play, !solo->in_lobby};
  if (const auto* join = std::get_if<Join>(&role)) return {.wish = join->observe ? Wish::observe : Wish::play};
  const Host& host = std::get<Host>(role);
  Opening opening = make_opening(host.setup);
  // Better to learn now that the armies do not fit than when everyone has joined.
  if (!opening.saved) const sim::Simulation trial(std::make_shared<const sim::Setup>(opening.plan));
  return {std::move(opening), host.serve ? Wish::serve : Wish::play};
}

Ending ending_of(Farewell::Cause cause) {
  switch (cause) {
    case Farewell::Cause::left: return Ending::left;
    case Farewell::Cause::finished: return Ending::finished;
    case Farewell::Cause::diverged: return Ending::desync;
    case Farewell::Cause::error: return Ending::bad_data;
    default: return Ending::network_failure;
  }
}

double in_milliseconds(net::Duration time) { return std::chrono::duration<double, std::milli>(time).count(); }

}  // namespace

std::unique_ptr<Match> start_match(const Role& role, const PeerOptions& options) {
  return std::make_unique<LiveMatch>(role, options);
}

LiveMatch::LiveMatch(const Role& role, PeerOptions options)
    : options_(std::move(options)),
      solo_(std::holds_alternative<Solo>(role)),
      participant_(purpose_of(role), options_),
      connection_(role, options_),
      tuning_{options_.prediction, options_.simulated_latency, options_.simulated_loss_percent} {
  if (!solo_ && !std::isinf(options_.speed) && (options_.prediction || !options_.headless)) {
    prediction_.emplace(options_.ticks, [this](sim::u64 serial) {
      const net::Time now = net::SessionRunner::now();
      const std::scoped_lock lock(mutex_);
      orders_.note_shown(serial, now);
    });
    prediction_->brief(PredictionSwitch{options_.prediction});
  }
  connection_.describe(view_);
  result_ = std::async(std::launch::async, [this] { return run(); });
}

LiveMatch::~LiveMatch() {
  leaving_ = true;
  result_.wait();
}

Frame LiveMatch::frame() {
  // In this order, the confirmed frame is never older than a predicted one that has just given way to it.
  const Frame predicted = prediction_ ? prediction_->frame() : Frame{};
  const Frame confirmed = frames_.frame();
  return predicted.world && predicted.world->setup == confirmed.world->setup ? predicted : confirmed;
}

Diagnostics LiveMatch::diagnostics() {
  Diagnostics diagnostics = frames_.diagnostics();
  if (prediction_) diagnostics.prediction = prediction_->status();
  const std::scoped_lock lock(mutex_);
  if (!solo_) diagnostics.tuning = tuning_;
  return diagnostics;
}

void LiveMatch::tune(const Tuning& tuning) {
  const std::scoped_lock lock(mutex_);
  tuning_ = tuning;
  if (prediction_) prediction_->brief(PredictionSwitch{tuning.prediction});
  if (runner_) runner_->impair({.loss = tuning.loss_percent / 100, .delay = tuning.latency});
}

Status LiveMatch::status() {
  const std::scoped_lock lock(mutex_);
  const net::Report report = runner_ ? runner_->report() : net::Report{};
  RoomView room = view_;
  add_report(room, report);
  Status status{.stage = Stage::running, .input_delay = report.input_delay, .sync = sync_};
  for (const MemberView& member : room.members) {
    if (member.local) status.local_seat = member.seat;
    const auto peer = std::ranges::find(report.peers, member.id, &net::PeerReport::id);
    if (solo_) continue;
    status.peers.push_back({member.name, member.seat, member.local, member.relayed, member.round_trip,
                            peer == report.peers.end() ? 0 : peer->buffered_turns});
  }
  if (room.phase == RoomPhase::closed) {
    status.stage = Stage::ended;
    status.message = outcome_;
  } else if (room.phase != RoomPhase::playing) {
    status.stage = Stage::lobby;
    status.message = narration::lobby(room, outcome_);
  } else if (room.stalled > notable_stall && !solo_) {
    status.stage = Stage::waiting;
    status.message = narration::waiting(room);
  }
  return status;
}

void LiveMatch::issue(std::vector<sim::Command> commands) {
  const std::scoped_lock lock(mutex_);
  send(std::move(commands));
}

RoomView LiveMatch::view() {
  const std::scoped_lock lock(mutex_);
  RoomView room = view_;
  if (runner_ && room.phase != RoomPhase::closed) add_report(room, runner_->report());
  return room;
}

std::vector<Line> LiveMatch::lines_after(sim::u64 serial) {
  const std::scoped_lock lock(mutex_);
  return {std::ranges::upper_bound(lines_, serial, {}, &Line::serial), lines_.end()};
}

void LiveMatch::ask(Request request) {
  const std::scoped_lock lock(mutex_);
  if (view_.phase != RoomPhase::closed) requests_.push_back(std::move(request));
}

Summary LiveMatch::run() {
  try {
    std::unique_ptr<net::SessionRunner> runner = connection_.open();
    const std::scoped_lock lock(mutex_);
    runner_ = std::move(runner);
  } catch (const net::NetworkError& error) {
    return conclude({Farewell::Cause::no_answer, error.what()});
  }
  if (const auto& failure = connection_.key_failure()) {
    add_line({.content = RoomNotice{NoticeKind::recording_failed, 0, *failure}});
  }
  while (!participant_.closed()) {
    try {
      follow_stream();
    } catch (const std::exception& error) {
      participant_.fail(error);
      runner_->use([this](net::Session& session) { participant_.reply(session); });
    }
  }
  return conclude(*participant_.farewell());
}

void LiveMatch::follow_stream() {
  if (const std::optional<net::Event> event = runner_->next_event(idle_interval)) {
    take(*event);
  } else {
    connection_.search(*runner_);
    give_up_if_hopeless();
  }
  take_requests();

  std::vector<sim::SeatCommand> bot_orders = participant_.think();
  const net::Time now = net::SessionRunner::now();

  {
    const std::scoped_lock lock(mutex_);
    std::optional<SentOrders> sent;
    runner_->use([&](net::Session& session) {
      participant_.reply(session);
      if (!bot_orders.empty()) sent = orders_.note_sent(std::move(bot_orders), session, now);
    });
    if (sent && prediction_) prediction_->brief(std::move(*sent));
  }
  if (Clock::now() >= next_advert_) advertise();
  if (participant_.farewell()) cut_handover_short();
}

void LiveMatch::take(const net::Event& event) {
  const auto* step = std::get_if<net::Step>(&event);
  if (step != nullptr && view_.phase == RoomPhase::playing && !participant_.farewell()) {
    stalled_ += step->stalled;
    longest_stall_ = std::max(longest_stall_, step->stalled);
  }
  const net::Time began = net::SessionRunner::now();
  participant_.take(event);
  Participant::News news = participant_.take_news();
  if (news.step) news.step->cost = net::SessionRunner::now() - began;
  publish(std::move(news));
}

void LiveMatch::take_requests() {
  std::vector<Request> requests;
  {
    const std::scoped_lock lock(mutex_);
    requests.swap(requests_);
  }
  for (const Request& request : requests) participant_.ask(request);
  if (leaving_.exchange(false)) participant_.leave({Farewell::Cause::left});
}

// With a window, the player decides how long to wait.
void LiveMatch::give_up_if_hopeless() {
  if (!options_.headless || participant_.farewell() || view_.local() == nullptr) return;
  const RoomView room = view();
  if (room.stalled < room.drop_after + options_.patience || (room.local()->active && !room.lacks_quorum)) return;
  Farewell farewell{Farewell::Cause::no_quorum};
  if (room.phase == RoomPhase::playing) {
    const sim::World& world = participant_.game()->world();
    try {
      const std::filesystem::path file = new_save_path(options_.data_dir, world.map().name);
      save_match(file, world, room.local()->seat);
      farewell.detail = file.string();
    } catch (const sim::DataError& error) {
      add_line({.content = RoomNotice{NoticeKind::recording_failed, 0, error.what()}});
    }
  }
  participant_.leave(std::move(farewell));
}

void LiveMatch::cut_handover_short() {
  if (!quit_at_) quit_at_ = Clock::now() + longest_handover;
  if (Clock::now() < *quit_at_ && runner_->report().stalled < longest_handover / 3) return;
  runner_->use([](net::Session& session) { session.quit(); });
}

Summary LiveMatch::conclude(Farewell farewell) {
  connection_.advertise(std::nullopt);
  if (farewell.cause == Farewell::Cause::no_answer && connection_.room_is_listed()) {
    farewell.cause = Farewell::Cause::unreachable;
  }
  const Game* game = participant_.game();
  if (game != nullptr && (!options_.ticks || game->world().tick() <= options_.ticks || !frames_.frame().world)) {
    frames_.publish_frame(game->world(), frame_interval_);
  }
  if (prediction_) prediction_->stop();

  const std::scoped_lock lock(mutex_);
  Summary summary = participant_.summary();
  summary.ending = ending_of(farewell.cause);
  summary.stalled_ms = in_milliseconds(stalled_);
  summary.longest_stall_ms = in_milliseconds(longest_stall_);
  summary.bytes_sent = runner_ ? runner_->bytes_sent() - sent_earlier_ : 0;
  summary.order_latency = orders_.order_latency().result();
  summary.shown_latency = orders_.shown_latency().result();
  if (prediction_) summary.prediction = prediction_->status().tally;
  connection_.describe(view_);
  view_.phase = RoomPhase::closed;
  view_.farewell = std::move(farewell);
  summary.message = outcome_ = narration::farewell(view_, summary);
  return summary;
}

void LiveMatch::publish(Participant::News news) {
  for (const Line& line : news.lines) add_line(line);
  {
    const std::scoped_lock lock(mutex_);
    orders_.note_returned(news.own_orders, news.ticked, net::SessionRunner::now());
    if (const Game* game = participant_.game()) sync_ = game->sync_status();
  }
  // The seat first, and the last frame of a match before the lobby, so that a window sees neither out of turn.
  const bool playing = participant_.room() != nullptr && participant_.room()->phase == RoomPhase::playing;
  if (news.room_changed && playing) publish_room();
  if (news.step && participant_.self() != nullptr) {
    ConfirmedStep& step = *news.step;
    if (prediction_) step.schedule = runner_->schedule();
    if (news.ticked) step.world = publish_tick(prediction_ && prediction_->wants_world(step));
    if (prediction_) brief_prediction(std::move(step));
  }
  if (news.room_changed && !playing) publish_room();
  if (!news.welcomed) return;
  const std::scoped_lock lock(mutex_);
  send(orders_.lose_messages());
}

void LiveMatch::publish_room() {
  const Member* self = participant_.self();
  // One that ends with its match is not to be seen in the lobby on its way out.
  if (self == nullptr || participant_.farewell()) return;
  RoomView room = view_of(*participant_.room(), self->id);
  connection_.describe(room);
  next_advert_ = {};
  if (room.phase == RoomPhase::playing && view_.phase != RoomPhase::playing && !solo_) keep_map();

  const std::scoped_lock lock(mutex_);
  if (room.phase != RoomPhase::lobby) {
    if (!std::exchange(outcome_, {}).empty()) forget_last_figures();
  } else if (view_.phase == RoomPhase::playing) {
    outcome_ = narration::result(view_, participant_.summary());
    orders_.lose_selections();
    sent_by_last_end_ = runner_->bytes_sent();
  }
  view_ = std::move(room);
}

std::shared_ptr<const sim::World> LiveMatch::publish_tick(bool for_prediction) {
  const Game& game = *participant_.game();
  const sim::World& world = game.world();
  // The world runs on until its last tick is confirmed.
  if (options_.ticks && world.tick() > *options_.ticks) return {};

  frames_.publish_tick({world.tick(), game.checksum()},
                       options_.headless ? std::span<const sim::Event>{} : game.events(), game.phases());

  const Clock::time_point now = Clock::now();
  const auto gap = std::min<Clock::duration>(now - std::exchange(last_tick_at_, now), slowest_shown_pace);
  frame_interval_ = std::max<Clock::duration>(frame_interval_ + (gap - frame_interval_) / 8, participant_.interval());
  const bool last = world.tick() == options_.ticks || (world.over() && !options_.headless);
  const bool wanted = last || for_prediction || (!options_.headless && frames_.wants_frame());
  std::shared_ptr<const sim::World> copy = wanted ? frames_.publish_frame(world, frame_interval_) : nullptr;
  // With neither a window nor a prediction, the view that counts is the bots'.
  const bool shown = (wanted || options_.headless) && !(prediction_ && prediction_->frame().world);
  const std::scoped_lock lock(mutex_);
  if (shown) orders_.note_shown(orders_.done(), net::SessionRunner::now());
  return copy;
}

void LiveMatch::brief_prediction(ConfirmedStep step) {
  std::unique_lock lock(mutex_);
  step.orders_done = orders_.done();
  const bool on = tuning_.prediction;
  lock.unlock();
  // As a rule, that is while the match loads.
  const Game& game = *participant_.game();
  if (on && step.seat && twinned_ != game.world().setup) {
    twinned_ = game.world().setup;
    prediction_->brief(game.twin());
  }
  prediction_->brief(std::move(step));
}

void LiveMatch::advertise() {
  next_advert_ = Clock::now() + advert_interval;
  const Member* self = participant_.self();
  const net::Report report = runner_->report();
  if (solo_ || self == nullptr || participant_.farewell() || report.stage != net::Report::Stage::inside)
    return connection_.advertise(std::nullopt);
  const Game* game = participant_.game();
  net::Advert advert = advert_of(*participant_.room(), self->id, game != nullptr ? game->world().tick() : 0);
  advert.room = report.room;
  advert.version = version_text();
  connection_.advertise(std::move(advert));
  const std::scoped_lock lock(mutex_);
  connection_.describe(view_);
}

void LiveMatch::keep_map() {
  map_keeper_ = std::async(std::launch::async, [this, map = participant_.room()->plan.map] {
    try {
      keep_received_map(options_.data_dir, *map);
    } catch (const sim::DataError& error) {
      add_line({.content = RoomNotice{NoticeKind::recording_failed, 0, error.what()}});
    }
  });
}

void LiveMatch::add_line(Line line) {
  const std::scoped_lock lock(mutex_);
  line.serial = lines_.empty() ? 1 : lines_.back().serial + 1;
  lines_.push_back(std::move(line));
  if (lines_.size() > kept_lines) lines_.pop_front();
}

void LiveMatch::forget_last_figures() {
  stalled_ = longest_stall_ = {};
  sent_earlier_ = sent_by_last_end_;
  orders_.forget_latencies();
  if (prediction_) prediction_->brief(Rematch{});
}

void LiveMatch::send(std::vector<sim::Command> commands) {
  const MemberView* self = view_.local();
  if (commands.empty() || view_.phase != RoomPhase::playing || self == nullptr || !self->seat) return;
  const net::Time now = net::SessionRunner::now();
  SentOrders sent;
  runner_->use([&](net::Session& session) { sent = orders_.send(*self->seat, std::move(commands), session, now); });
  if (prediction_) prediction_->brief(std::move(sent));
}

}  // namespace muster::app
