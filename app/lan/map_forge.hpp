#pragma once

#include <future>
#include <memory>
#include <string>

#include "sim/data/map_generator.hpp"

namespace muster::app {

/// The form for a random map. The map follows the form, and is made on another thread.
class MapForge {
 public:
  explicit MapForge(sim::i32 seats = 2);

  /// Call it every frame, within a dialog.
  void show_form();
  /// What the form describes; null until that is made.
  const std::shared_ptr<const sim::Map>& map() const { return map_; }
  /// The one last made, for a preview that does not flicker; null before the first.
  const std::shared_ptr<const sim::Map>& last_map() const { return last_map_; }

 private:
  void roll_seed();
  void keep_up();

  sim::MapRecipe recipe_;
  std::string seed_text_;
  /// Of `work_`, and once that is done of `last_map_` or `error_`.
  std::optional<sim::MapRecipe> begun_;
  std::future<sim::Map> work_;
  std::shared_ptr<const sim::Map> map_;
  std::shared_ptr<const sim::Map> last_map_;
  std::string error_;
};

}  // namespace muster::app
