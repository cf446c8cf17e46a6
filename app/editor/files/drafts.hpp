#pragma once

#include <future>

#include "app/editor/files/shelf.hpp"
#include "app/editor/model/document.hpp"

namespace muster::app::editor {

inline constexpr float seconds_between_drafts = 10;

/// Keeps unsaved work in a file, until it is saved or given up. It writes on another thread.
class Draft {
 public:
  /// With `recovered`, it takes that draft over. With no `data_dir`, it keeps nothing.
  Draft(const std::filesystem::path& data_dir, std::filesystem::path recovered);

  /// Call every frame, with where the map is saved. Returns the cause, once, if drafts cannot be written.
  std::optional<std::string> follow(const Document& document, const std::filesystem::path& file, float seconds);
  /// Before a time in which `follow` will not be called. It waits for a write that is under way.
  void catch_up(const Document& document, const std::filesystem::path& file);
  /// The player has saved the work or given it up.
  void discard();

 private:
  std::filesystem::path path_;
  u64 written_revision_ = 0;
  float waited_ = 0;
  bool failed_ = false;
  std::future<void> writing_;
};

/// The latest first. Those of other editors that are still open are among them.
std::vector<std::filesystem::path> left_drafts(const std::filesystem::path& data_dir);
/// Throws `sim::DataError`.
OpenedMap recover(const std::filesystem::path& draft);

}  // namespace muster::app::editor
