#pragma once

#include <span>
#include <string>
#include <vector>

#include "sim/data/setup.hpp"
#include "sim/state/command.hpp"

namespace muster::sim {

// The unpacking functions take foreign bytes, and throw `DataError`.

/// For peers of the same version. No commands give no bytes.
std::vector<u8> pack_commands(std::span<const SeatCommand> commands);
std::vector<SeatCommand> unpack_commands(std::span<const u8> bytes);

/// What one version calls a kind of command, and its members in the order in which it packs them.
struct CommandLayout {
  std::string name;
  std::vector<std::string> members;
};
std::vector<CommandLayout> command_layouts();

/// For files, which store `command_layouts` too.
std::vector<u8> pack_lasting_commands(std::span<const SeatCommand> commands);
/// A member that `layouts` lack takes its default. A command whose kind, or one of whose members, is gone is skipped.
std::vector<SeatCommand> unpack_lasting_commands(std::span<const u8> bytes, std::span<const CommandLayout> layouts);

/// With the map and the rules, compressed. A member or a key that the bytes lack takes its default.
std::vector<u8> pack_setup(const Setup& setup);
Setup unpack_setup(std::span<const u8> bytes);

}  // namespace muster::sim
