#pragma once

#include <utility>

#include "app/match/bots.hpp"
#include "app/match/game.hpp"
#include "app/match/room_rules.hpp"
#include "app/match/summary.hpp"
#include "app/prediction/briefing.hpp"
#include "net/protocol/session.hpp"

namespace muster::app {

/// What a peer comes to a room for.
struct Purpose {
  /// Of the founder.
  std::optional<Opening> opening;
  Wish wish = Wish::play;
  /// It is ready at once, does not pace its steps until they run ticks, and ends with its match.
  bool in_a_hurry = false;
};

/// A message that carries a player's or a bot's commands.
net::Bytes pack_orders(std::span<const sim::SeatCommand> commands);

/// A whole peer but for its session: its copy of the room, its game and its bots. It has no clock, thread or socket,
/// and touches only the files that its options name.
///
/// For each event of the session: `take` it, `think`, and `reply`. Also `reply` after `ask` and `leave`.
class Participant {
 public:
  /// Since the last `take_news`.
  struct News {
    /// Without their serials.
    std::vector<Line> lines;
    /// It is in the room, perhaps again: then what it submitted earlier may have been lost.
    bool welcomed = false;
    bool room_changed = false;
    /// The game has a new tick, or its first.
    bool ticked = false;
    /// How many of its own `Orders` have come back.
    std::size_t own_orders = 0;
    /// The last one, if a match is loading or under way.
    std::optional<ConfirmedStep> step;
  };

  Participant(Purpose purpose, PeerOptions options);

  /// Whatever goes wrong makes it `leave`.
  void take(const net::Event& event);
  /// Runs the bots, and returns the orders that the `reply` will submit for them.
  std::vector<sim::SeatCommand> think();
  /// Does nothing slow.
  void reply(net::Session& session);

  void ask(const Request& request);
  /// Only the first reason counts. If the room depends on this peer, another takes over first.
  void leave(Farewell farewell);
  /// Leaves at once.
  void fail(const std::exception& error);

  News take_news() { return std::exchange(news_, {}); }
  /// Null until it has entered.
  const RoomState* room() const { return room_ ? &*room_ : nullptr; }
  /// Null until the room has heard its `Hello`.
  const Member* self() const;
  /// Of the current match or the last one. Null before the first.
  const Game* game() const { return game_.get(); }
  /// The time that it would like between two steps.
  net::Duration interval() const;
  const std::optional<Farewell>& farewell() const { return farewell_; }
  /// It gets no more events.
  bool closed() const { return closed_; }
  /// Of the last match that has ended for it. The ending and what takes a clock to measure are left to the caller.
  const Summary& summary() const { return summary_; }

 private:
  /// For the session, at the next `reply`.
  struct Replies {
    std::vector<net::Bytes> messages;
    net::PeerSet kicks;
    net::PeerSet votes;
    bool secede = false;
    bool reload = false;
    bool finish_step = false;
    std::optional<sim::u64> checksum;
    std::optional<net::Bytes> state;
    bool quit = false;
  };

  void handle(const net::Entered& entered);
  void handle(const net::StateWanted& wanted);
  void handle(const net::Step& step);
  void handle(const net::Closed& closed);

  void absorb(const StepEffects& effects);
  void check_welcome();
  void load_match();
  void play(const net::Step& step, const StepEffects& effects, bool first);
  void settle(const Game::Answer& answer);
  void end_match();
  void announce(sim::u32 backlog);
  void hand_over();
  bool another_stays(bool active) const;

  void say(const RoomMessage& message) { replies_.messages.push_back(pack_message(message)); }
  void note(NoticeKind kind, std::string detail = {});

  Game::Place place() const;
  SeatSet bot_seats() const;
  bool is_automatic() const;
  bool ends_with_match() const;

  Purpose purpose_;
  const PeerOptions options_;
  MemberId id_ = 0;
  std::optional<RoomState> room_;
  std::unique_ptr<Game> game_;
  Bots bots_;
  /// `game_` belongs to the room's current match.
  bool in_match_ = false;
  sim::u32 matches_ended_ = 0;
  std::vector<Departure> departures_;
  Summary summary_;
  bool told_of_recording_ = false;

  bool welcomed_ = false;
  /// A `Hello`, `Loaded` or `SetReady` is on its way.
  bool announcing_ = false;
  bool bots_due_ = false;
  /// Until it is ready for a rematch by itself.
  sim::u32 rest_steps_ = 0;
  /// Until it quits, whether or not another has taken over.
  std::optional<sim::u32> handover_steps_;
  std::optional<Farewell> farewell_;
  bool closed_ = false;

  News news_;
  Replies replies_;
};

}  // namespace muster::app
