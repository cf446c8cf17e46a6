#include "app/match/live_match.hpp"

#include "app/match/narration.hpp"
#include "net/protocol/plain_text.hpp"
#include "sim/record/codec.hpp"

namespace muster::app {
namespace {

/// While no turn comes, the match looks this often whether it should leave.
constexpr std::chrono::milliseconds idle_interval{100};
/// A shorter stall is not worth a message.
constexpr std::chrono::milliseconds notable_stall{400};
constexpr std::chrono::milliseconds slowest_shown_pace{200};

/// The setup is a stranger's too, so the names that it already has are made plain.
void name_seats(sim::Setup& setup, const Seating& seating, std::span<const std::string> names) {
  for (sim::SeatSetup& seat : setup.seats) seat.name = net::plain_text(seat.name, net::max_name_bytes);
  for (net::PeerId peer = 0; const std::string& name : names) {
    const std::optional<sim::Seat> seat = seating.seat_of(peer++);
    if (seat && !name.empty()) setup.seats[*seat].name = name;
  }
}

std::vector<sim::Seat> seats_for_bots(const sim::Setup& setup, const Seating& seating, net::PeerId self,
                                      bool autoplay) {
  std::vector<sim::Seat> seats;
  for (sim::Seat seat = 0; const sim::SeatSetup& seat_setup : setup.seats) {
    if (seating.carries(self, seat) && (seat_setup.bot || autoplay)) seats.push_back(seat);
    ++seat;
  }
  return seats;
}

}  // namespace

std::unique_ptr<Match> start_match(const Role& role, const PeerOptions& options) {
  return std::make_unique<LiveMatch>(role, options);
}

LiveMatch::LiveMatch(Role role, PeerOptions options)
    : role_(std::move(role)),
      options_(std::move(options)),
      connection_(role_, options_),
      frame_interval_(tick_interval(options_)),
      result_(std::async(std::launch::async, [this] { return run(); })) {}

LiveMatch::~LiveMatch() {
  leaving_ = true;
  result_.wait();
}

Status LiveMatch::status() {
  const std::scoped_lock lock(mutex_);
  const net::Report report = runner_ ? runner_->report() : net::Report{};
  Status status{.stage = Stage::running, .input_delay = report.input_delay};
  std::vector<std::string> awaited;
  for (const net::PeerReport& peer : report.peers) {
    const std::optional<sim::Seat> seat = table_ ? table_->seating.seat_of(peer.id) : peer.id;
    if (peer.local) status.local_seat = seat;
    if (table_ && peer.awaited > notable_stall) awaited.push_back(table_->describe(peer.id));
    if (std::holds_alternative<Solo>(role_)) continue;
    status.peers.push_back({peer.name.empty() ? default_player_name(peer.id) : peer.name, seat, peer.local,
                            peer.relayed, peer.round_trip, peer.buffered_turns});
  }
  if (last_words_) {
    status.stage = Stage::ended;
    status.message = *last_words_;
  } else if (!table_) {
    status.stage = Stage::lobby;
    status.message = narration::lobby(report, role_, connection_.place());
    status.local_seat.reset();
  } else if (!awaited.empty()) {
    status.stage = Stage::waiting;
    status.message = narration::waiting_for(awaited);
  }
  return status;
}

void LiveMatch::issue(std::vector<sim::Command> commands) {
  const std::scoped_lock lock(mutex_);
  if (!table_ || !table_->local_seat() || last_words_) return;
  std::vector<sim::SeatCommand> seated;
  seated.reserve(commands.size());
  for (sim::Command& command : commands) seated.push_back({*table_->local_seat(), std::move(command)});
  submit(seated);
}

std::string LiveMatch::Table::describe(net::PeerId peer) const {
  const std::optional<sim::Seat> seat = seating.seat_of(peer);
  return seat ? narration::player(*setup, *seat) : "a peer without a seat";
}

Summary LiveMatch::run() {
  try {
    std::unique_ptr<net::SessionRunner> runner = connection_.open(options_);
    const std::scoped_lock lock(mutex_);
    runner_ = std::move(runner);
  } catch (const net::NetworkError& error) {
    conclude(Ending::network_failure, error.what());
  } catch (const std::exception& error) {
    conclude(Ending::bad_data, error.what());
  }
  if (runner_) {
    follow_stream();
    summary_.bytes_sent = runner_->bytes_sent();
  }
  if (game_) {
    game_->flush();
    game_->summarise(summary_);
    const std::shared_ptr<const sim::World> shown = frames_.frame().world;
    if (!shown || shown->tick() != game_->world().tick()) frames_.publish_frame(game_->world(), frame_interval_);
  }
  summary_.order_latency = order_latency_.result();
  summary_.shown_latency = shown_latency_.result();
  const std::scoped_lock lock(mutex_);
  last_words_ = summary_.message;
  if (summary_.recording_failure) *last_words_ += " " + *summary_.recording_failure;
  return summary_;
}

void LiveMatch::follow_stream() {
  while (!closed_) {
    if (leaving_.exchange(false)) abandon(Ending::left, "You left the match.");
    try {
      if (const std::optional<net::Event> event = runner_->next_event(idle_interval)) {
        std::visit([this](const auto& kind) { take(kind); }, *event);
      }
    } catch (const std::exception& error) {
      abandon(Ending::bad_data, error.what());
    }
  }
}

void LiveMatch::take(const net::Started& started) {
  if (concluded_) return;
  const auto setup = std::make_shared<sim::Setup>(connection_.setup(started));
  Table table{setup, Seating(*setup, started.names.size()), started.self};
  name_seats(*setup, table.seating, started.names);
  game_.emplace(setup, seats_for_bots(*setup, table.seating, table.self, options_.autoplay), options_);
  summary_.seat = table.local_seat();
  {
    const std::scoped_lock lock(mutex_);
    table_ = std::move(table);
  }
  last_tick_at_ = Clock::now();
  show_tick();
  answer_tick();
}

void LiveMatch::take(const net::Step& step) {
  if (concluded_) return;
  const double stalled_ms = std::chrono::duration<double, std::milli>(step.stalled).count();
  summary_.stalled_ms += stalled_ms;
  summary_.longest_stall_ms = std::max(summary_.longest_stall_ms, stalled_ms);
  game_->step(table_->seating.commands_in(step.messages));
  note_orders_run(step);
  show_tick();
  answer_tick();
}

void LiveMatch::take(const net::Departed& departure) {
  // Peers that finish together see each other quit.
  const bool finished = concluded_ && summary_.ending == Ending::finished;
  if (!table_ || (finished && departure.cause == net::Departed::Cause::quit)) return;
  if (const auto seat = table_->seating.seat_of(departure.peer)) summary_.left.push_back({*seat, departure.tick});
  const std::string sentence = narration::departed(departure, table_->describe(departure.peer));
  if (!concluded_ || finished) {
    conclude(Ending::network_failure, sentence);
    runner_->use([](net::Session& session) { session.finish(); });
  } else if (summary_.ending == Ending::network_failure) {
    summary_.message += " " + sentence;
  }
}

void LiveMatch::take(const net::Mismatch& mismatch) {
  Desync desync{mismatch.tick};
  std::vector<std::string> odd_players;
  for (net::PeerId peer = 0; peer < net::max_peers; ++peer) {
    if (!mismatch.odd[peer]) continue;
    odd_players.push_back(table_->describe(peer));
    if (const auto seat = table_->seating.seat_of(peer)) desync.seats.push_back(*seat);
  }
  summary_.desync = std::move(desync);
  // The match ends at that tick, so it does not count who left on learning of it.
  std::erase_if(summary_.left, [&](const Departure& left) { return left.tick > mismatch.tick; });
  game_->end_at(mismatch.tick);
  conclude(Ending::desync, narration::mismatch(mismatch.tick, odd_players));
}

void LiveMatch::take(const net::JoinFailed& failure) {
  conclude(Ending::network_failure, narration::join_failed(failure, connection_.place(), version_text()));
}

void LiveMatch::note_orders_run(const net::Step& step) {
  const Clock::time_point now = Clock::now();
  const std::scoped_lock lock(mutex_);
  for (auto count = std::ranges::count(step.messages, table_->self, &net::Message::author); count > 0; --count) {
    order_latency_.add(now - issued_at_.front());
    unshown_.push_back(issued_at_.front());
    issued_at_.pop_front();
  }
}

void LiveMatch::show_tick() {
  const sim::World& world = game_->world();
  frames_.publish_tick({world.tick(), game_->checksum()},
                       options_.headless ? std::span<const sim::Event>{} : game_->events(), game_->phases());
  // With no window, the view that counts is the bots'.
  if (!options_.headless) {
    const Clock::time_point now = Clock::now();
    const auto gap = std::min<Clock::duration>(now - std::exchange(last_tick_at_, now), slowest_shown_pace);
    frame_interval_ = std::max<Clock::duration>(frame_interval_ + (gap - frame_interval_) / 8, tick_interval(options_));
    if (!frames_.wants_frame() && !at_last_tick()) return;
    frames_.publish_frame(world, frame_interval_);
  }
  for (const Clock::time_point issued_at : unshown_) shown_latency_.add(Clock::now() - issued_at);
  unshown_.clear();
}

// The bots go before the checksum, which lets the next turn be sealed. So alone, they play the same at any speed.
void LiveMatch::answer_tick() {
  const bool last = at_last_tick();
  if (last) {
    conclude(Ending::finished, narration::finished(game_->world()));
  } else if (const std::vector<sim::SeatCommand> commands = game_->think(); !commands.empty()) {
    const std::scoped_lock lock(mutex_);
    submit(commands);
  }
  runner_->use([&](net::Session& session) {
    session.report_checksum(game_->checksum());
    if (last) session.finish();
  });
}

// One message a command, since any command fits a turn. The caller holds the lock.
void LiveMatch::submit(std::span<const sim::SeatCommand> commands) {
  const Clock::time_point now = Clock::now();
  runner_->use([&](net::Session& session) {
    for (const sim::SeatCommand& command : commands) {
      session.submit(sim::pack_commands({&command, 1}));
      issued_at_.push_back(now);
    }
  });
}

void LiveMatch::conclude(Ending ending, std::string message) {
  concluded_ = true;
  summary_.ending = ending;
  summary_.message = std::move(message);
}

void LiveMatch::abandon(Ending ending, std::string message) {
  if (!concluded_) conclude(ending, std::move(message));
  runner_->use([](net::Session& session) { session.quit(); });
}

}  // namespace muster::app
