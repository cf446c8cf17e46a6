#include "sim/record/replay.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <utility>

#include "sim/data/error.hpp"
#include "sim/record/codec.hpp"
#include "sim/record/packing.hpp"
#include "sim/record/snapshot.hpp"

// A replay is the signature, the format, and then records. A record is its kind, its body, and a check of the body that
// is seeded with the kind and the check before it. Kinds that a reader does not know are skipped.

namespace muster::sim {

MUSTER_MEMBERS(ControlEvent, kind, seat, name);
MUSTER_MEMBERS(RecordedTurn, commands, events, checksum);
MUSTER_MEMBERS(Keyframe, tick, checksum, snapshot);

namespace {

constexpr std::array<u8, 14> replay_signature{'M', 'u', 's', 't', 'e', 'r', ' ', 'r', 'e', 'p', 'l', 'a', 'y', '\n'};

namespace record_kind {
constexpr u8 setup = 0;
constexpr u8 keyframe = 1;
constexpr u8 turns = 2;
}  // namespace record_kind

u64 record_check(u8 kind, std::span<const u8> body, u64 last_check) {
  return XXH3_64bits_withSeed(body.data(), body.size(), last_check + kind);
}

/// However large the state, keyframes take at most 14.4 MB an hour.
Tick ticks_between_keyframes(std::size_t snapshot_size) {
  constexpr std::size_t bytes_a_second = 4000;
  constexpr std::size_t min_seconds = 20;
  return static_cast<Tick>(std::max(min_seconds, snapshot_size / bytes_a_second + 1)) * ticks_per_second;
}

struct Record {
  u8 kind = 0;
  std::span<const u8> body;
  u64 check = 0;
};

/// Nothing unless it is whole.
std::optional<Record> next_record(Unpacker& file) {
  Record record;
  try {
    file(record.kind, record.body, record.check);
  } catch (const DataError&) {
    return {};
  }
  return record;
}

void apply_record(const Record& record, Replay& replay) {
  Unpacker body(record.body);
  if ((record.kind == record_kind::setup) != (replay.setup == nullptr)) throw DataError("its setup is out of place");
  if (record.kind == record_kind::setup) {
    body(replay.recorded_by);
    replay.setup = std::make_shared<const Setup>(unpack_setup(body.next<std::span<const u8>>()));
  } else if (record.kind == record_kind::keyframe) {
    auto keyframe = body.next<Keyframe>();
    if (!replay.keyframes.empty() && keyframe.tick != replay.last_tick()) throw DataError("a keyframe is out of place");
    replay.keyframes.push_back(std::move(keyframe));
  } else if (record.kind == record_kind::turns) {
    if (replay.keyframes.empty()) throw DataError("its turns come before its first keyframe");
    while (!body.at_end()) replay.turns.push_back(body.next<RecordedTurn>());
    if (replay.last_tick() < replay.first_tick()) throw DataError("it has too many ticks");
  }
}

Replay read_records(std::span<const u8> bytes) {
  const std::size_t signed_size = std::min(bytes.size(), replay_signature.size());
  if (!std::ranges::equal(bytes.first(signed_size), std::span(replay_signature).first(signed_size))) {
    throw DataError("not a Muster replay");
  }
  Replay replay;
  Unpacker file(bytes.subspan(signed_size));
  if (const u32 format = file.at_end() ? replay_format : file.next<u32>(); format != replay_format) {
    throw DataError(fmt::format("the replay has format {}, and this Muster reads {}", format, replay_format));
  }
  for (u64 last_check = 0; (replay.unread_bytes = file.bytes_left()) != 0;) {
    const std::optional<Record> record = next_record(file);
    replay.damaged = record && record->check != record_check(record->kind, record->body, last_check);
    if (!record || replay.damaged) break;
    apply_record(*record, replay);
    last_check = record->check;
  }
  if (replay.keyframes.empty()) throw DataError("the replay is cut or damaged before its first tick");
  return replay;
}

}  // namespace

ReplayWriter::ReplayWriter(const World& world, u64 checksum)
    : finished_(replay_signature.begin(), replay_signature.end()) {
  Packer{finished_}(replay_format);
  std::vector<u8> body;
  Packer{body}(simulation_version, pack_setup(*world.setup));
  add_record(record_kind::setup, body);
  add_keyframe(world, checksum);
}

void ReplayWriter::add(std::span<const SeatCommand> commands, std::span<const ControlEvent> events, const World& world,
                       u64 checksum) {
  Packer{turns_}(RecordedTurn{pack_commands(commands), {events.begin(), events.end()}, checksum});
  if (world.tick() >= next_keyframe_) add_keyframe(world, checksum);
}

std::vector<u8> ReplayWriter::take() {
  end_turns();
  return std::exchange(finished_, {});
}

void ReplayWriter::add_keyframe(const World& world, u64 checksum) {
  end_turns();
  std::vector<u8> body;
  Packer{body}(Keyframe{world.tick(), checksum, save_snapshot(world)});
  add_record(record_kind::keyframe, body);
  next_keyframe_ = world.tick() + ticks_between_keyframes(body.size());
}

void ReplayWriter::end_turns() {
  if (!turns_.empty()) add_record(record_kind::turns, turns_);
  turns_.clear();
}

void ReplayWriter::add_record(u8 kind, std::span<const u8> body) {
  last_check_ = record_check(kind, body, last_check_);
  Packer{finished_}(kind, body, last_check_);
}

Replay read_replay(std::span<const u8> bytes, std::string_view source) {
  try {
    return read_records(bytes);
  } catch (const DataError& error) {
    throw DataError(fmt::format("{}: {}", source, error.what()));
  }
}

}  // namespace muster::sim
