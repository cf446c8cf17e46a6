#pragma once

#include "app/hud/hud.hpp"

namespace muster::app {

/// The log, and a line for debug commands that remembers what was typed.
class Console {
 public:
  void toggle();
  void show(const HudContext& hud);

 private:
  void show_log(const Log& log);
  void show_prompt(const HudContext& hud);
  static int edit_line(ImGuiInputTextCallbackData* edit);

  bool open_ = false;
  bool wants_keyboard_ = false;
  bool wants_last_line_ = false;
  std::string line_;
  std::vector<std::string> history_;
  /// The entry of `history_` that the line shows, or one past the last.
  std::size_t recalled_ = 0;
};

}  // namespace muster::app
