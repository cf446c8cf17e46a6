#include "sim/record/codec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <limits>

#include "sim/data/error.hpp"
#include "sim/data/toml_value.hpp"
#include "sim/record/compression.hpp"
#include "sim/record/packing.hpp"

namespace muster::sim {

MUSTER_MEMBERS(Fixed, raw);
MUSTER_MEMBERS(EntityId, raw);
MUSTER_MEMBERS(Vec2, x, y);
MUSTER_MEMBERS(Tile, x, y);
MUSTER_MEMBERS(Box, min, max);
MUSTER_MEMBERS(Order, selection, kind, queued, together, to, line_end, target);
MUSTER_MEMBERS(Build, selection, type, top_left, queued);
MUSTER_MEMBERS(Produce, selection, type, count);
MUSTER_MEMBERS(Research, selection, upgrade);
MUSTER_MEMBERS(Cancel, building, job);
MUSTER_MEMBERS(SetRepeat, selection, repeat);
MUSTER_MEMBERS(SetStance, selection, stance);
MUSTER_MEMBERS(GiveOre, to, amount);
MUSTER_MEMBERS(Cheat, kind, seat, type, amount, at);
MUSTER_MEMBERS(SeatSetup, name, team, start, colour, bot);
MUSTER_MEMBERS(Army, seat, type, count, area);

namespace {

constexpr u32 setup_format = 1;
/// A few bytes can stand for a great many slots. This lets every seat fill all its registers in one turn.
constexpr u64 max_slots_unpacked = u64{max_entities} * selection_registers;

enum class SlotForm : u8 { runs, bitmap };

/// Each run is its distance from the end of the last, and its length. Any list of slots can be written so.
std::vector<u8> slots_as_runs(std::span<const u32> slots) {
  std::vector<u8> bytes;
  Packer pack(bytes);
  i64 last_end = 0;
  for (std::size_t first = 0, end = 0; first < slots.size(); first = end) {
    for (end = first + 1; end < slots.size() && slots[end] == u64{slots[end - 1]} + 1;) ++end;
    pack(slots[first] - last_end, end - first);
    last_end = i64{slots[end - 1]} + 1;
  }
  return bytes;
}

void pack_select(Packer& pack, const Select& select) {
  const std::vector<u32>& slots = select.slots;
  const std::vector<u8> runs = slots_as_runs(slots);
  pack(select.selection, select.made_at);

  const bool ascending = !slots.empty() && std::ranges::adjacent_find(slots, std::greater_equal{}) == slots.end();
  const std::size_t bitmap_size = ascending ? (slots.back() - slots.front()) / 8 + 1 : runs.size();
  constexpr std::size_t first_slot_size = 3;
  if (bitmap_size + first_slot_size >= runs.size()) {
    pack(SlotForm::runs, runs);
    return;
  }
  std::vector<u8> bitmap(bitmap_size);
  for (const u32 slot : slots) bitmap[(slot - slots.front()) / 8] |= static_cast<u8>(1U << (slot - slots.front()) % 8);
  pack(SlotForm::bitmap, slots.front(), bitmap);
}

class CommandUnpacker {
 public:
  explicit CommandUnpacker(std::span<const u8> bytes) : unpack_(bytes) {}

  std::vector<SeatCommand> all() {
    std::vector<SeatCommand> commands;
    while (!unpack_.at_end()) {
      const auto seat = unpack_.next<Seat>();
      commands.push_back({seat, command(unpack_.next<u8>())});
    }
    return commands;
  }

 private:
  template <std::size_t Index = 0>
  Command command(u8 index) {
    if constexpr (Index == std::variant_size_v<Command>) {
      Unpacker::fail("unknown kind of command");
    } else {
      if (index != Index) return command<Index + 1>(index);
      std::variant_alternative_t<Index, Command> command;
      read(command);
      return command;
    }
  }

  void read(auto& command) { unpack_(command); }
  static void read(Surrender& /*nothing more*/) {}
  void read(Select& select) {
    unpack_(select.selection, select.made_at);
    switch (unpack_.next<SlotForm>()) {
      case SlotForm::runs: return read_runs(select.slots);
      case SlotForm::bitmap: return read_bitmap(select.slots);
    }
    Unpacker::fail("unknown form of selection");
  }

  void read_runs(std::vector<u32>& slots) {
    Unpacker runs(unpack_.next<std::span<const u8>>());
    for (u64 last_end = 0; !runs.at_end();) {
      const u64 first = last_end + static_cast<u64>(runs.next<i64>());
      const u32 length = runs.next<u32>();
      add_run(slots, first, length);
      last_end = first + length;
    }
  }

  void read_bitmap(std::vector<u32>& slots) {
    const u64 first = unpack_.next<u32>();
    const auto bitmap = unpack_.next<std::span<const u8>>();
    for (std::size_t bit = 0; bit / 8 < bitmap.size(); ++bit) {
      if ((bitmap[bit / 8] >> bit % 8 & 1U) != 0) add_run(slots, first + bit, 1);
    }
  }

  void add_run(std::vector<u32>& slots, u64 first, u32 length) {
    constexpr u64 slot_end = u64{std::numeric_limits<u32>::max()} + 1;
    if (first > slot_end - length) Unpacker::fail("a slot is out of range");
    slots_unpacked_ += length;
    if (slots_unpacked_ > max_slots_unpacked) Unpacker::fail("too many entities are selected");
    for (u32 i = 0; i < length; ++i) slots.push_back(static_cast<u32>(first + i));
  }

  Unpacker unpack_;
  u64 slots_unpacked_ = 0;
};

}  // namespace

std::vector<u8> pack_commands(std::span<const SeatCommand> commands) {
  std::vector<u8> bytes;
  Packer pack(bytes);
  for (const SeatCommand& one : commands) {
    pack(one.seat, one.command.index());
    std::visit(
        [&]<class Kind>(const Kind& command) {
          if constexpr (std::same_as<Kind, Select>) {
            pack_select(pack, command);
          } else if constexpr (!std::is_empty_v<Kind>) {
            pack(command);
          }
        },
        one.command);
  }
  return bytes;
}

std::vector<SeatCommand> unpack_commands(std::span<const u8> bytes) { return CommandUnpacker(bytes).all(); }

std::vector<u8> pack_setup(const Setup& setup) {
  const auto& [rules, map, seed, seats, mode, army_size, armies, unit_cap, cheats] = setup;
  std::vector<u8> bytes;
  Packer{bytes}(setup_format, rules->text, write_map(*map), seed, seats, mode, army_size, armies, unit_cap, cheats);
  return compress(bytes);
}

Setup unpack_setup(std::span<const u8> bytes) {
  const std::vector<u8> plain = decompress(bytes, 3 * max_toml_size);
  Unpacker unpack(plain);
  if (const u32 format = unpack.next<u32>(); format != setup_format) {
    throw DataError(fmt::format("the setup has format {}, and this Muster reads {}", format, setup_format));
  }
  Setup setup;
  setup.rules = std::make_shared<const Rules>(parse_rules(unpack.next<std::string>(), "the match's rules"));
  setup.map = std::make_shared<const Map>(parse_map(unpack.next<std::string>(), "the match's map"));
  unpack(setup.seed, setup.seats, setup.mode, setup.army_size, setup.armies, setup.unit_cap);
  if (!unpack.at_end()) unpack(setup.cheats);
  if (!unpack.at_end()) Unpacker::fail("the setup is too long");
  validate(setup);
  return setup;
}

}  // namespace muster::sim
