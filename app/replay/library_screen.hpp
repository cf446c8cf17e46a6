#pragma once

#include "app/hud/map_picture.hpp"
#include "app/replay/file_table.hpp"
#include "app/replay/resume_dialog.hpp"

namespace muster::app {

/// Browses the saves, to load one, or the replays, to watch one.
class LibraryScreen : public Scene {
 public:
  LibraryScreen(Shell& shell, Shelf shelf);

  Next show(const FrameInput& input) override;

 private:
  Next show_shelf();
  void show_details(const ShelvedFile& file);
  void open(const ShelvedFile& file);
  void ask_to_delete();

  Shell* shell_;
  Shelf shelf_;
  /// Made anew after a match, which may have added saves.
  std::optional<FileTable> table_;
  MapPicture picture_;
  std::optional<ResumeDialog> resume_;
  bool deleting_ = false;
};

}  // namespace muster::app
