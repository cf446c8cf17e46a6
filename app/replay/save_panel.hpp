#pragma once

#include <future>

#include "app/hud/hud.hpp"
#include "app/replay/file_table.hpp"

namespace muster::app {

/// Saves a match, by name from its menu or at once by a key. It writes on other threads.
class SavePanel : public HudPart {
 public:
  bool handle(const HudContext& hud, const InputEvent& event) override;
  void show(const HudContext& hud) override;
  bool show_menu_entries(const HudContext& hud) override;

  /// Into a file of a fixed name. A notice tells how it went.
  void quick_save(const HudContext& hud);

 private:
  void show_dialog(const HudContext& hud);
  void save(const HudContext& hud, const std::filesystem::path& file);
  void report(const HudContext& hud);

  /// Present while the dialog is open.
  std::optional<FileTable> saves_;
  std::string name_;
  bool focus_ = false;
  bool asks_to_replace_ = false;
  /// Each gives the name of its save.
  std::vector<std::future<std::string>> writing_;
};

}  // namespace muster::app
