#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "net/protocol/types.hpp"
#include "sim/simulation.hpp"

namespace muster::app {

/// What is played. Seats for peers come first, then those of bots.
struct SetupOptions {
  /// A shipped map's name or a path. If empty, a shipped map with enough starts.
  std::string map;
  /// A path. If empty, the standard rules.
  std::string rules;
  /// Seats for peers, this one's included.
  sim::i32 players = 1;
  sim::i32 bots = 1;
  /// One level for all bots, or one for each. If empty, normal.
  std::vector<sim::BotLevel> bot_levels;
  /// One for each seat. If empty, every seat is its own team.
  std::vector<sim::Team> teams;
  sim::u64 seed = 1;
  /// Makes the match a battle with this many units a seat, rather than a skirmish.
  std::optional<sim::i32> army;
  sim::i32 unit_cap = sim::Setup{}.unit_cap;
  bool cheats = false;

  /// A save or a replay to go on from, which then gives all of the above but who plays.
  std::string load;
  /// If absent, its last tick.
  std::optional<sim::Tick> at;
  /// The founder's seat in it. If absent, that of whoever saved it.
  std::optional<sim::Seat> seat;
  /// `players` is only a guess: every seat that a person had in it is open, and it may have fewer.
  bool every_player = false;
};

/// A match on this computer alone, which opens no socket.
struct Solo {
  SetupOptions setup;
  /// It waits in the lobby until the player is ready.
  bool in_lobby = false;
};

/// Opens a lobby and takes seat 0.
struct Host {
  SetupOptions setup{.players = 2, .bots = 0};
  /// If absent, `net::default_port` or the next free one.
  std::optional<sim::u16> port;
  /// A peer that nobody has heard for this long has gone.
  std::chrono::milliseconds drop_after{10'000};
  /// It takes no seat, and keeps the room open for match after match.
  bool serve = false;
};

struct Join {
  /// `NAME`, `IPV4` or `IPV6`, or with a port `NAME:PORT`, `IPV4:PORT` or `[IPV6]:PORT`.
  std::string address;
  /// Of a room that was listed or is remembered, when there is no `address`.
  std::vector<net::Address> seen_at;
  /// Takes no seat.
  bool observe = false;
};

using Role = std::variant<Solo, Host, Join>;

/// How this peer takes part. The others need not agree.
struct PeerOptions {
  /// If empty, "Player" and the seat's number.
  std::string name;
  /// The room asks for the one that its founder gave.
  std::string password;
  /// No window takes its frames.
  bool headless = false;
  /// A bot plays this peer's seat.
  bool autoplay = false;
  /// The world is shown ahead of its confirmed tick, with the orders that are on their way.
  bool prediction = true;
  /// This peer leaves after this tick.
  std::optional<sim::Tick> ticks;
  /// Game seconds to a real second. Infinity is as fast as the slowest peer can go.
  double speed = 1;
  sim::u32 threads = 1;
  std::filesystem::path data_dir;
  /// If empty, a new file in `data_dir`.
  std::filesystem::path record;
  /// If empty, none are written.
  std::filesystem::path checksums;
  /// Confines every socket to this interface, unless empty.
  std::string network_interface;

  /// Without a window: how long past the timeout it waits for a quorum, before it saves and gives up.
  std::chrono::milliseconds patience{60'000};

  // For testing.
  std::chrono::milliseconds simulated_latency{0};
  double simulated_loss_percent = 0;
  std::optional<sim::Tick> corrupt_at;
  sim::Flaw flaw;
};

}  // namespace muster::app
