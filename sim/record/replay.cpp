#include "sim/record/replay.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "sim/data/error.hpp"
#include "sim/record/packing.hpp"

// A replay is the signature, the format, and then records. A record is its kind, its body, and a check of the body that
// is seeded with the kind and the check before it. Kinds that a reader does not know are skipped. See docs/formats.md.

namespace muster::sim {
namespace {

struct ReplayHeader {
  u32 simulation = 0;
  std::vector<u8> setup;
  std::optional<Seat> seat;
  std::vector<CommandLayout> commands;
};

}  // namespace

MUSTER_MEMBERS(CommandLayout, name, members);
MUSTER_NAMED_MEMBERS(ReplayHeader, simulation, setup, seat, commands);
MUSTER_NAMED_MEMBERS(Keyframe, tick, checksum, snapshot, leap);
MUSTER_NAMED_MEMBERS(ControlEvent, tick, kind, seat, name, text);

namespace {

constexpr std::array<u8, 14> replay_signature{'M', 'u', 's', 't', 'e', 'r', ' ', 'r', 'e', 'p', 'l', 'a', 'y', '\n'};

namespace record_kind {
constexpr u8 header = 0;
constexpr u8 keyframe = 1;
constexpr u8 turns = 2;
constexpr u8 event = 3;
}  // namespace record_kind

u64 record_check(u8 kind, std::span<const u8> body, u64 last_check) {
  return XXH3_64bits_withSeed(body.data(), body.size(), last_check + kind);
}

std::vector<u8> record_body(const auto& value) {
  std::vector<u8> body;
  Packer{body}(value);
  return body;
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

void apply_header(ReplayHeader header, Replay& replay) {
  replay.recorded_by = header.simulation;
  try {
    replay.setup = std::make_shared<const Setup>(unpack_setup(header.setup));
  } catch (const DataError& error) {
    if (replay.is_exact()) throw;
    throw DataError(fmt::format("it is from simulation version {}, and this Muster, with version {}, cannot use it: {}",
                                replay.recorded_by, simulation_version, error.what()));
  }
  if (header.seat < replay.setup->seats.size()) replay.seat = header.seat;
  replay.layouts = std::move(header.commands);
}

void apply_keyframe(Keyframe keyframe, Replay& replay) {
  if (!replay.keyframes.empty()) {
    if (keyframe.leap ? keyframe.tick < replay.last_tick() : keyframe.tick != replay.last_tick())
      throw DataError("a keyframe is out of place");
    if (keyframe.tick == replay.keyframes.back().tick) replay.keyframes.pop_back();
  }
  replay.keyframes.push_back(std::move(keyframe));
}

void apply_turns(Unpacker& body, Replay& replay) {
  if (replay.keyframes.empty()) throw DataError("its turns come before its first keyframe");
  for (u64 tick = body.next<Tick>(); !body.at_end(); ++tick) {
    if (tick != u64{replay.last_tick()} + 1 || tick > std::numeric_limits<Tick>::max())
      throw DataError("a turn is out of place");
    RecordedTurn& turn = replay.turns.emplace_back();
    turn.tick = static_cast<Tick>(tick);
    body(turn.commands, turn.checksum);
  }
}

void apply_record(const Record& record, Replay& replay) {
  Unpacker body(record.body);
  if ((record.kind == record_kind::header) != (replay.setup == nullptr)) throw DataError("its header is out of place");
  if (record.kind == record_kind::header) {
    apply_header(body.next<ReplayHeader>(), replay);
  } else if (record.kind == record_kind::keyframe) {
    apply_keyframe(body.next<Keyframe>(), replay);
  } else if (record.kind == record_kind::turns) {
    apply_turns(body, replay);
  } else if (record.kind == record_kind::event) {
    auto event = body.next<ControlEvent>();
    if (!replay.events.empty() && event.tick < replay.events.back().tick) throw DataError("an event is out of place");
    replay.events.push_back(std::move(event));
  }
}

Replay read_records(std::span<const u8> bytes) {
  const std::size_t signed_size = std::min(bytes.size(), replay_signature.size());
  if (!std::ranges::equal(bytes.first(signed_size), std::span(replay_signature).first(signed_size))) {
    throw DataError("not a Muster replay or save");
  }
  Replay replay;
  Unpacker file(bytes.subspan(signed_size));
  if (const u32 format = file.at_end() ? replay_format : file.next<u32>(); format != replay_format) {
    throw DataError(fmt::format("the file has format {}, and this Muster reads {}", format, replay_format));
  }
  for (u64 last_check = 0; (replay.unread_bytes = file.bytes_left()) != 0;) {
    const std::optional<Record> record = next_record(file);
    replay.damaged = record && record->check != record_check(record->kind, record->body, last_check);
    if (!record || replay.damaged) break;
    apply_record(*record, replay);
    last_check = record->check;
  }
  if (replay.keyframes.empty()) throw DataError("the file is cut or damaged before its first tick");
  return replay;
}

}  // namespace

Tick keyframe_interval(i32 units) {
  constexpr i32 huge_world = 30'000;
  // At 2,000 units, keyframes any closer would pass 20 MB an hour, and further apart make a seek cost over 30 seconds.
  constexpr Tick shortest = 22 * ticks_per_second;
  return units > huge_world ? 2 * shortest : shortest;
}

ReplayWriter::ReplayWriter(const Setup& setup, std::optional<Seat> seat)
    : finished_(replay_signature.begin(), replay_signature.end()) {
  Packer{finished_}(replay_format);
  add_record(record_kind::header,
             record_body(ReplayHeader{simulation_version, pack_setup(setup), seat, command_layouts()}));
}

void ReplayWriter::add(const Keyframe& keyframe) {
  end_turns();
  add_record(record_kind::keyframe, record_body(keyframe));
}

void ReplayWriter::add(const RecordedTurn& turn) {
  Packer pack(turns_);
  if (turns_.empty()) pack(turn.tick);
  pack(turn.commands, turn.checksum);
  // However fast the match runs, a cut then costs at most a second of it.
  if (turn.tick % ticks_per_second == 0) end_turns();
}

void ReplayWriter::add(const ControlEvent& event) {
  end_turns();
  add_record(record_kind::event, record_body(event));
}

std::vector<u8> ReplayWriter::take() {
  end_turns();
  return std::exchange(finished_, {});
}

void ReplayWriter::end_turns() {
  if (!turns_.empty()) add_record(record_kind::turns, turns_);
  turns_.clear();
}

void ReplayWriter::add_record(u8 kind, std::span<const u8> body) {
  last_check_ = record_check(kind, body, last_check_);
  Packer{finished_}(kind, body, last_check_);
}

Tick Replay::last_tick_up_to(Tick tick) const {
  const auto later = std::ranges::upper_bound(turns, tick, {}, &RecordedTurn::tick);
  return std::max(keyframe_for(tick).tick, later == turns.begin() ? 0 : std::prev(later)->tick);
}

const RecordedTurn* Replay::turn_to(Tick tick) const {
  const auto found = std::ranges::lower_bound(turns, tick, {}, &RecordedTurn::tick);
  return found != turns.end() && found->tick == tick ? &*found : nullptr;
}

const Keyframe& Replay::keyframe_for(Tick tick) const {
  return *std::prev(std::ranges::upper_bound(keyframes.begin() + 1, keyframes.end(), tick, {}, &Keyframe::tick));
}

std::optional<u64> Replay::checksum_at(Tick tick) const {
  const Keyframe& keyframe = keyframe_for(tick);
  const RecordedTurn* turn = turn_to(tick);
  if (keyframe.tick == tick && (keyframe.leap || turn == nullptr)) return keyframe.checksum;
  return turn != nullptr ? turn->checksum : std::nullopt;
}

std::vector<SeatCommand> Replay::commands_of(const RecordedTurn& turn) const {
  return unpack_lasting_commands(turn.commands, layouts);
}

Replay read_replay(std::span<const u8> bytes, std::string_view source) {
  try {
    return read_records(bytes);
  } catch (const DataError& error) {
    throw DataError(fmt::format("{}: {}", source, error.what()));
  }
}

std::vector<u8> write_save(const Setup& setup, std::optional<Seat> seat, const Keyframe& moment) {
  ReplayWriter writer(setup, seat);
  writer.add(moment);
  return writer.take();
}

}  // namespace muster::sim
