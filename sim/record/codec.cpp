#include "sim/record/codec.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <limits>

#include "sim/data/error.hpp"
#include "sim/data/toml_value.hpp"
#include "sim/record/compression.hpp"
#include "sim/record/packing.hpp"

namespace muster::sim {

// Replays name each command and its members, so those may come and go. The small types that they are made of may not.
MUSTER_MEMBERS(Fixed, raw);
MUSTER_MEMBERS(EntityId, raw);
MUSTER_MEMBERS(Vec2, x, y);
MUSTER_MEMBERS(Tile, x, y);
MUSTER_MEMBERS(Box, min, max);

MUSTER_MEMBERS(Select, selection, made_at, slots);
MUSTER_MEMBERS(Order, selection, kind, queued, together, to, line_end, target);
MUSTER_MEMBERS(Build, selection, type, top_left, queued);
MUSTER_MEMBERS(Produce, selection, type, count);
MUSTER_MEMBERS(Research, selection, upgrade);
MUSTER_MEMBERS(Cancel, building, job);
MUSTER_MEMBERS(SetRepeat, selection, repeat);
MUSTER_MEMBERS(SetStance, selection, stance);
MUSTER_MEMBERS(GiveOre, to, amount);
MUSTER_MEMBERS(Surrender);
MUSTER_MEMBERS(Cheat, kind, seat, type, amount, at);

MUSTER_NAMED_MEMBERS(SeatSetup, name, team, start, colour, bot, handicap);
MUSTER_NAMED_MEMBERS(Army, seat, type, count, area);
MUSTER_NAMED_MEMBERS(Setup, rules, map, seed, seats, mode, army_size, armies, unit_cap, cheats);

template <>
struct Members<std::shared_ptr<const Rules>> {
  static void pack(Packer& pack, const std::shared_ptr<const Rules>& rules) { pack(rules->text); }
  static void unpack(Unpacker& unpack, std::shared_ptr<const Rules>& rules) {
    rules = std::make_shared<const Rules>(
        parse_rules(unpack.next<std::string>(), "the match's rules", UnknownKeys::ignore));
  }
};

template <>
struct Members<std::shared_ptr<const Map>> {
  static void pack(Packer& pack, const std::shared_ptr<const Map>& map) { pack(write_map(*map)); }
  static void unpack(Unpacker& unpack, std::shared_ptr<const Map>& map) {
    map = std::make_shared<const Map>(parse_map(unpack.next<std::string>(), "the match's map", UnknownKeys::ignore));
  }
};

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

void pack_member(Packer& pack, const auto& member) { pack(member); }

void pack_member(Packer& pack, const std::vector<u32>& slots) {
  const std::vector<u8> runs = slots_as_runs(slots);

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

void visit_members(auto& command, auto&& visit) {
  std::visit([&](auto& kind) { for_each_member(kind, visit); }, command);
}

void pack_members(Packer& pack, const Command& command) {
  visit_members(command, [&](std::string_view, const auto& member) { pack_member(pack, member); });
}

/// A command of each kind with all its defaults, in the variant's order.
template <std::size_t... Index>
auto blank_commands(std::index_sequence<Index...> /*kinds*/) {
  return std::array{Command(std::in_place_index<Index>)...};
}
auto blank_commands() { return blank_commands(std::make_index_sequence<std::variant_size_v<Command>>{}); }

std::string_view name_of_kind(const Command& command) {
  return std::visit([]<class Kind>(const Kind&) { return Members<Kind>::struct_name; }, command);
}

/// For one turn, whose selections share a limit.
class CommandUnpacker {
 public:
  /// Every member, in this version's order.
  Command read(Unpacker& unpack, std::size_t kind) {
    if (kind >= blanks_.size()) Unpacker::fail("unknown kind of command");
    Command command = blanks_[kind];
    visit_members(command, [&](std::string_view, auto& member) { read_member(unpack, member); });
    return command;
  }

  /// Nothing if this version lacks that kind of command, or one of its members.
  std::optional<Command> read(Unpacker& unpack, const CommandLayout& layout) {
    const auto blank = std::ranges::find(blanks_, layout.name, name_of_kind);
    if (blank == blanks_.end()) return {};
    Command command = *blank;
    for (const std::string& stored : layout.members) {
      bool known = false;
      visit_members(command, [&](std::string_view name, auto& member) {
        if (name != stored) return;
        read_member(unpack, member);
        known = true;
      });
      if (!known) return {};
    }
    return command;
  }

 private:
  static void read_member(Unpacker& unpack, auto& member) { unpack(member); }
  void read_member(Unpacker& unpack, std::vector<u32>& slots) {
    switch (unpack.next<SlotForm>()) {
      case SlotForm::runs: return read_runs(unpack, slots);
      case SlotForm::bitmap: return read_bitmap(unpack, slots);
    }
    Unpacker::fail("unknown form of selection");
  }

  void read_runs(Unpacker& unpack, std::vector<u32>& slots) {
    Unpacker runs(unpack.next<std::span<const u8>>());
    for (u64 last_end = 0; !runs.at_end();) {
      const u64 first = last_end + static_cast<u64>(runs.next<i64>());
      const u32 length = runs.next<u32>();
      add_run(slots, first, length);
      last_end = first + length;
    }
  }

  void read_bitmap(Unpacker& unpack, std::vector<u32>& slots) {
    const u64 first = unpack.next<u32>();
    const auto bitmap = unpack.next<std::span<const u8>>();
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

  const decltype(blank_commands()) blanks_ = blank_commands();
  u64 slots_unpacked_ = 0;
};

}  // namespace

std::vector<u8> pack_commands(std::span<const SeatCommand> commands) {
  std::vector<u8> bytes;
  Packer pack(bytes);
  for (const SeatCommand& one : commands) {
    pack(one.seat, one.command.index());
    pack_members(pack, one.command);
  }
  return bytes;
}

std::vector<SeatCommand> unpack_commands(std::span<const u8> bytes) {
  std::vector<SeatCommand> commands;
  CommandUnpacker unpacker;
  for (Unpacker unpack(bytes); !unpack.at_end();) {
    const auto seat = unpack.next<Seat>();
    commands.push_back({seat, unpacker.read(unpack, unpack.next<u8>())});
  }
  return commands;
}

std::vector<CommandLayout> command_layouts() {
  std::vector<CommandLayout> layouts;
  for (const Command& command : blank_commands()) {
    CommandLayout& layout = layouts.emplace_back();
    layout.name = name_of_kind(command);
    visit_members(command, [&](std::string_view name, const auto&) { layout.members.emplace_back(name); });
  }
  return layouts;
}

std::vector<u8> pack_lasting_commands(std::span<const SeatCommand> commands) {
  std::vector<u8> bytes;
  for (const SeatCommand& one : commands) {
    std::vector<u8> members;
    Packer pack(members);
    pack_members(pack, one.command);
    Packer{bytes}(one.seat, one.command.index(), members);
  }
  return bytes;
}

std::vector<SeatCommand> unpack_lasting_commands(std::span<const u8> bytes, std::span<const CommandLayout> layouts) {
  std::vector<SeatCommand> commands;
  CommandUnpacker unpacker;
  for (Unpacker unpack(bytes); !unpack.at_end();) {
    const auto seat = unpack.next<Seat>();
    const auto kind = unpack.next<u8>();
    Unpacker members(unpack.next<std::span<const u8>>());
    if (kind >= layouts.size()) Unpacker::fail("unknown kind of command");
    if (std::optional<Command> command = unpacker.read(members, layouts[kind]))
      commands.push_back({seat, std::move(*command)});
  }
  return commands;
}

std::vector<u8> pack_setup(const Setup& setup) {
  std::vector<u8> bytes;
  Packer{bytes}(setup_format, setup);
  return compress(bytes);
}

Setup unpack_setup(std::span<const u8> bytes) {
  const std::vector<u8> plain = decompress(bytes, 3 * max_toml_size);
  Unpacker unpack(plain);
  if (const u32 format = unpack.next<u32>(); format != setup_format) {
    throw DataError(fmt::format("the setup has format {}, and this Muster reads {}", format, setup_format));
  }
  auto setup = unpack.next<Setup>();
  if (!unpack.at_end()) Unpacker::fail("the setup is too long");
  validate(setup);
  return setup;
}

}  // namespace muster::sim
