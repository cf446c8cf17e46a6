#pragma once

#include "app/input/selection.hpp"
#include "sim/state/command_writer.hpp"

namespace muster::app {

/// Where the player pointed.
struct Aim {
  Point place{};
  /// Set by a drag.
  std::optional<Point> line_end;
  std::optional<sim::EntityView> target;
};

/// What a right-click on `target`, or on the ground, means for `member`. Nothing if it takes no such orders.
std::optional<sim::OrderKind> order_by_context(const sim::PlayerView& view, const sim::EntityView& member,
                                               const std::optional<sim::EntityView>& target);

/// The order that a chosen `kind` becomes over `target`. Nothing if it needs another target.
std::optional<sim::OrderKind> order_as_aimed(const sim::PlayerView& view, sim::OrderKind kind,
                                             const std::optional<sim::EntityView>& target);

/// Writes the orders for a click, and returns the kind that most deserves a marker; nothing if none applies.
/// Without `kind`, each member goes by context.
std::optional<sim::OrderKind> write_orders(sim::CommandWriter& writer, const sim::PlayerView& view,
                                           const Selection& selection, std::optional<sim::OrderKind> kind,
                                           const Aim& aim, Modifiers modifiers);

/// Gives each selected maker of `type`, if that is a worker, a rally point on the nearest ore unless it has one.
void write_rallies_to_ore(sim::CommandWriter& writer, const sim::PlayerView& view, const Selection& selection,
                          sim::TypeId type);

/// See `card::CancelLast`.
void write_cancel_last(sim::CommandWriter& writer, const sim::PlayerView& view, const Selection& selection);

}  // namespace muster::app
