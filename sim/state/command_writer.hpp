#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/state/command.hpp"

namespace muster::sim {

/// Collects one seat's commands, and sends a selection only when no register holds it yet.
class CommandWriter {
 public:
  /// A person and a bot use different registers, so that both may command one seat.
  enum class Author : u8 { person, bot };

  explicit CommandWriter(Author author) : first_register_(author == Author::bot ? registers_each : 0) {}

  /// Adds `command` for `entities`, as they were seen at tick `seen_at`.
  template <class SelectionCommand>
  void add(std::span<const EntityId> entities, Tick seen_at, SelectionCommand command) {
    if (entities.empty()) return;
    command.selection = select(entities, seen_at);
    add(command);
  }
  void add(Command command) { commands_.push_back(std::move(command)); }

  /// The commands added since the last call. All must reach the simulation, in this order.
  std::vector<Command> take();

 private:
  static constexpr Register registers_each = selection_registers / 2;

  struct Held {
    std::vector<EntityId> entities;
    u64 last_use = 0;
  };

  Register select(std::span<const EntityId> entities, Tick seen_at);

  Register first_register_;
  std::array<Held, registers_each> held_;
  u64 uses_ = 0;
  std::vector<Command> commands_;
};

}  // namespace muster::sim
