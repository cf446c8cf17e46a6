#pragma once

#include "app/hud/forms.hpp"
#include "app/replay/library.hpp"

namespace muster::app {

/// A widget that lists a shelf of files, of which one may be selected.
class FileTable {
 public:
  FileTable(const std::filesystem::path& data_dir, Shelf shelf);

  /// Returns how a row was clicked.
  Table::Click show(float height);

  /// Valid until the next `show`.
  const ShelvedFile* selected() const;
  bool is_empty() const { return files_.empty(); }
  /// Unless one is selected already.
  void select_newest();
  /// Throws `std::filesystem::filesystem_error`.
  void remove_selected();

 private:
  Shelf shelf_;
  Library library_;
  std::vector<ShelvedFile> files_;
  std::filesystem::path selected_;
};

}  // namespace muster::app
