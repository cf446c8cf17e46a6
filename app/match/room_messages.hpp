#pragma once

#include <span>

#include "app/match/requests.hpp"
#include "net/protocol/types.hpp"

// The messages in a room's stream: the requests that can be packed as they are, and these.
namespace muster::app {

enum class Wish : sim::u8 { play, observe, serve };

/// A peer's first message. Until then it is no part of the room.
struct Hello {
  Wish wish = Wish::play;
  bool ready = false;
  /// The one that it would like best.
  std::optional<sim::Seat> seat;

  static auto fields(auto& m) { return std::tie(m.wish, m.ready, m.seat); }
};

/// A player has the match in memory and keeps up with the stream, so others can afford to wait for it.
struct Loaded {
  sim::u32 round = 0;

  static auto fields(auto& m) { return std::tie(m.round); }
};

/// A peer gives up its seat, and quits once the room no longer depends on it.
struct Goodbye {
  static auto fields(auto& /*m*/) { return std::tie(); }
};

struct Orders {
  /// From `sim::pack_commands`.
  net::Bytes commands;

  static auto fields(auto& m) { return std::tie(m.commands); }
};

/// From one peer's `Game` to all the others.
struct GameMessage {
  net::Bytes bytes;

  static auto fields(auto& m) { return std::tie(m.bytes); }
};

/// Stands for `ChooseMap`.
struct PackedMap {
  /// Its TOML, compressed.
  net::Bytes text;

  static auto fields(auto& m) { return std::tie(m.text); }
};

/// Stands for `ChangeSettings`.
struct PackedSettings {
  std::optional<sim::u32> army;
  sim::u32 unit_cap = 0;
  bool random_starts = false;
  bool cheats = false;

  static auto fields(auto& m) { return std::tie(m.army, m.unit_cap, m.random_starts, m.cheats); }
};

/// Stands for `Ping`.
struct PackedPing {
  sim::u32 raw_x = 0;
  sim::u32 raw_y = 0;

  static auto fields(auto& m) { return std::tie(m.raw_x, m.raw_y); }
};

using RoomMessage =
    std::variant<Orders, GameMessage, Hello, Loaded, Goodbye, PackedMap, PackedSettings, PackedPing, AddSeat,
                 RemoveSeat, SetBot, EditSeat, SetReady, Observe, TakeSeat, Chat, Kick, SetSpeed, SetPaused>;

net::Bytes pack_message(const RoomMessage& message);
/// Takes foreign bytes.
std::optional<RoomMessage> unpack_message(std::span<const sim::u8> bytes);

/// Nothing for the requests that go to the session rather than into its stream.
std::optional<RoomMessage> message_for(const Request& request);

}  // namespace muster::app
