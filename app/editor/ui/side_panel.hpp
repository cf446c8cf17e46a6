#pragma once

#include <variant>

#include "app/editor/ui/context.hpp"
#include "app/lan/room_words.hpp"

namespace muster::app::editor {

struct AddTrigger {};
struct OpenToLan {
  std::string password;
};
struct LeaveLan {};
struct HostMatch {};
/// A `Thing` is to be shown in its form.
using Wish = std::variant<Thing, AddTrigger, OpenToLan, LeaveLan, HostMatch>;

/// The minimap, over tabs for the checks, the history, the triggers and the LAN.
class SidePanel {
 public:
  enum class Tab : u8 { checks, history, triggers, lan };

  std::optional<Wish> show(const Context& context);
  void turn_to(Tab tab) { tab_ = static_cast<int>(tab); }

 private:
  void show_history(Document& document);
  std::optional<Wish> show_lan(const Context& context);

  int tab_ = 0;
  std::size_t shown_done_ = 0;
  std::string password_;
  OwnAddresses addresses_;
};

/// The tab with the findings and the fairness of each start.
void show_checks(const Context& context);
/// Brings `tile` to the middle, from close enough to see it.
void go_to(render::Camera& camera, Tile tile);

std::string coauthor_name(const Coauthor& author);
Colour coauthor_colour(const Coauthor& author);

}  // namespace muster::app::editor
