#pragma once

#include "app/editor/model/triggers.hpp"
#include "app/editor/ui/context.hpp"

namespace muster::app::editor {

/// Its name, its object or its kind, and what it does first.
std::string trigger_title(const sim::Trigger& trigger);

/// Changes a trigger, or adds one and its images.
class TriggerForm : public Form {
 public:
  explicit TriggerForm(const sim::Trigger& trigger) : original_(trigger), trigger_(trigger) {}
  /// A new one: for units that enter `area`, or else for a time.
  explicit TriggerForm(std::optional<TileRect> area);

  Next show(const Context& context) override;
  bool wants_area() const override { return awaited_area_ != nullptr; }
  void take_area(const TileRect& area) override { *std::exchange(awaited_area_, nullptr) = area; }

 private:
  Referents referents(const Context& context) const;
  void show_condition(const Context& context);
  void show_actions(const Context& context);
  void show_action(const Context& context, sim::TriggerAction& action);
  void show_area(const Context& context, TileRect& area);
  /// Why it cannot be kept as it is; empty if it can.
  std::string objection(const sim::Map& map) const;
  Next keep(const Context& context, const std::optional<sim::Trigger>& trigger);

  std::optional<sim::Trigger> original_;
  sim::Trigger trigger_;
  /// Within `trigger_`, which does not change meanwhile.
  TileRect* awaited_area_ = nullptr;
  bool refused_ = false;
};

}  // namespace muster::app::editor
