#include "app/editor/together/edit_room.hpp"

#include <xxhash.h>

#include <algorithm>

#include "sim/data/error.hpp"
#include "sim/record/compression.hpp"
#include "sim/record/packing.hpp"

namespace muster::sim {

MUSTER_MEMBERS(Tile, x, y);
MUSTER_MEMBERS(TileRect, left, top, right, bottom);
MUSTER_MEMBERS(MapObject, type, at, seat, ore, name);
MUSTER_MEMBERS(TriggerAction, kind, seat, type, text, object, area, amount, duration);
MUSTER_MEMBERS(Trigger, when, at, area, object, type, amount, by, repeat, actions, name, after);
MUSTER_MEMBERS(app::editor::Run, first, length, terrain, only_over);
MUSTER_MEMBERS(app::editor::Titles, name, author, description);
MUSTER_MEMBERS(app::editor::ListPatch<Tile>::Entry, index, item);
MUSTER_MEMBERS(app::editor::ListPatch<MapObject>::Entry, index, item);
MUSTER_MEMBERS(app::editor::ListPatch<Trigger>::Entry, index, item);
MUSTER_MEMBERS(app::editor::ListPatch<Tile>, removed, inserted);
MUSTER_MEMBERS(app::editor::ListPatch<MapObject>, removed, inserted);
MUSTER_MEMBERS(app::editor::ListPatch<Trigger>, removed, inserted);
MUSTER_MEMBERS(app::editor::Coauthor, id, name, cursor);

}  // namespace muster::sim

namespace muster::app::editor {
namespace {

/// A message's first byte.
enum class MessageKind : u8 { patch, cursor };

constexpr std::size_t max_unpacked_bytes = std::size_t{16} << 20U;
constexpr std::string_view shared_map_source = "the shared map";

net::Bytes pack_patch(const Patch& patch) {
  net::Bytes bytes;
  sim::Packer pack{bytes};
  pack(patch.whole ? std::optional{sim::write_map(*patch.whole)} : std::nullopt, patch.titles, patch.starts,
       patch.objects, patch.triggers);
  // To the end, since there may be more than a list holds.
  for (const Run& run : patch.paint) pack(run);
  return bytes;
}

Patch read_patch(std::span<const u8> compressed) {
  try {
    const net::Bytes bytes = sim::decompress(compressed, max_unpacked_bytes);
    sim::Unpacker unpack{bytes};
    Patch patch;
    if (const auto text = unpack.next<std::optional<std::string>>())
      patch.whole = std::make_shared<const sim::Map>(sim::parse_map(*text, shared_map_source));
    unpack(patch.titles, patch.starts, patch.objects, patch.triggers);
    while (!unpack.at_end()) patch.paint.push_back(unpack.next<Run>());
    return patch;
  } catch (const sim::DataError&) {
    return {};
  }
}

std::optional<Tile> read_cursor(std::span<const u8> bytes) {
  try {
    return sim::Unpacker{bytes}.next<std::optional<Tile>>();
  } catch (const sim::DataError&) {
    return std::nullopt;
  }
}

}  // namespace

net::Bytes patch_message(const Patch& patch) {
  net::Bytes bytes = sim::compress(pack_patch(patch));
  bytes.insert(bytes.begin(), static_cast<u8>(MessageKind::patch));
  return bytes;
}

net::Bytes cursor_message(std::optional<Tile> cursor) {
  net::Bytes bytes{static_cast<u8>(MessageKind::cursor)};
  sim::Packer{bytes}(cursor);
  return bytes;
}

EditRoom EditRoom::unpack(std::span<const u8> bytes) {
  const net::Bytes plain = sim::decompress(bytes, max_unpacked_bytes);
  sim::Unpacker unpack{plain};
  EditRoom room{sim::parse_map(unpack.next<std::string>(), shared_map_source)};
  unpack(room.authors, room.checksum);
  if (std::ranges::any_of(room.authors, [](const Coauthor& author) { return author.id >= net::max_peers; }))
    sim::Unpacker::fail("a peer's number is out of range");
  return room;
}

net::Bytes EditRoom::pack() const {
  net::Bytes bytes;
  sim::Packer{bytes}(sim::write_map(map), authors, checksum);
  return sim::compress(bytes);
}

std::vector<Arrival> EditRoom::apply(const net::Step& step, net::PeerId self) {
  for (const net::Change& change : step.changes) {
    if (change.kind == net::Change::Kind::joined) authors.push_back({change.peer, change.name});
    if (change.kind == net::Change::Kind::left)
      std::erase_if(authors, [&](const Coauthor& author) { return author.id == change.peer; });
  }
  std::vector<Arrival> arrivals;
  for (const net::Message& message : step.messages) {
    const auto author = std::ranges::find(authors, message.author, &Coauthor::id);
    if (message.bytes.empty() || author == authors.end()) continue;
    const std::span<const u8> body = std::span{message.bytes}.subspan(1);
    if (message.bytes.front() == static_cast<u8>(MessageKind::cursor)) {
      author->cursor = read_cursor(body);
      continue;
    }
    arrivals.push_back({read_patch(body), message.author == self});
    const net::Bytes effect = pack_patch(apply_patch(map, arrivals.back().patch).value_or(Patch{}));
    checksum = XXH3_64bits_withSeed(effect.data(), effect.size(), checksum);
  }
  return arrivals;
}

net::PeerSet EditRoom::peers() const {
  net::PeerSet peers;
  for (const Coauthor& author : authors) peers.set(author.id);
  return peers;
}

}  // namespace muster::app::editor
