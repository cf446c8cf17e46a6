#pragma once

#include "app/input/selection.hpp"

namespace muster::app {

/// What a button of the command card does.
namespace card {

/// At once for stop and hold; otherwise the next click says where.
struct Give {
  sim::OrderKind kind{};
  bool operator==(const Give&) const = default;
};
struct SetRally {
  bool operator==(const SetRally&) const = default;
};
struct TakeStance {
  sim::Stance stance{};
  bool operator==(const TakeStance&) const = default;
};
struct ToggleRepeat {
  bool operator==(const ToggleRepeat&) const = default;
};
/// Cancels the sites among the selection, or failing those the last job of the busiest building.
struct CancelLast {
  bool operator==(const CancelLast&) const = default;
};
struct Place {
  sim::TypeId type = 0;
  bool operator==(const Place&) const = default;
};
struct Produce {
  sim::TypeId type = 0;
  bool operator==(const Produce&) const = default;
};
struct Research {
  sim::UpgradeId upgrade = 0;
  bool operator==(const Research&) const = default;
};
/// Workers have their orders on page 0 and their buildings from page 1.
struct TurnTo {
  int page = 0;
  bool operator==(const TurnTo&) const = default;
};

using Effect = std::variant<Give, SetRally, TakeStance, ToggleRepeat, CancelLast, Place, Produce, Research, TurnTo>;

struct Button {
  Effect effect;
  /// Why it cannot be used now.
  sim::Refusal refusal = sim::Refusal::none;
  /// It stands for a setting that is on.
  bool lit = false;
  /// How many of what it makes are in the queues.
  int queued = 0;
};

}  // namespace card

/// Row after row. A slot's place decides its key.
using CommandCard = std::array<std::optional<card::Button>, card_slots>;

inline constexpr KeyAction attack_move_key = card_action(card_columns);

CommandCard command_card(const sim::PlayerView& view, const Selection& selection, int page);

/// A job in the queue of a selected building.
struct QueuedJob {
  /// The button that orders such jobs.
  card::Effect effect;
  sim::Cancel place;
};
std::vector<QueuedJob> queued_jobs(const sim::PlayerView& view, const Selection& selection);

}  // namespace muster::app
