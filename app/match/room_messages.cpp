#include "app/match/room_messages.hpp"

#include "app/files/files.hpp"
#include "app/input/overloaded.hpp"
#include "net/protocol/packing.hpp"
#include "net/protocol/plain_text.hpp"
#include "sim/record/compression.hpp"

namespace muster::app {

net::Bytes pack_message(const RoomMessage& message) { return net::pack(message); }

std::optional<RoomMessage> unpack_message(std::span<const sim::u8> bytes) { return net::unpack<RoomMessage>(bytes); }

std::optional<RoomMessage> message_for(const Request& request) {
  using Result = std::optional<RoomMessage>;
  return std::visit(
      Overloaded{
          [](const ChooseMap& choice) -> Result {
            return PackedMap{sim::compress(as_bytes(sim::write_map(*choice.map)))};
          },
          [](const ChangeSettings& change) -> Result {
            const auto& [army, unit_cap, random_starts, cheats] = change.settings;
            return PackedSettings{army, static_cast<sim::u32>(unit_cap), random_starts, cheats};
          },
          [](const Ping& ping) -> Result {
            return PackedPing{static_cast<sim::u32>(ping.at.x.raw), static_cast<sim::u32>(ping.at.y.raw)};
          },
          [](const Chat& chat) -> Result { return Chat{chat.audience, net::plain_text(chat.text, max_chat_bytes)}; },
          [](const VoteOut&) -> Result { return std::nullopt; },
          [](const GoOnAlone&) -> Result { return std::nullopt; },
          [](const InjectFault&) -> Result { return std::nullopt; },
          [](const auto& as_it_is) -> Result { return as_it_is; },
      },
      request);
}

}  // namespace muster::app
