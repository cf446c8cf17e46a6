#pragma once

#include <filesystem>
#include <future>
#include <vector>

#include "app/hud/forms.hpp"
#include "app/hud/map_picture.hpp"
#include "app/lan/map_forge.hpp"

namespace muster::app {

/// A dialog with the maps that ship, those in `maps` of the data folder, and random ones.
class MapPicker {
 public:
  MapPicker(const std::filesystem::path& data_dir, const sim::Map& current);

  Answer show();
  /// Not null after `Answer::accept`.
  const std::shared_ptr<const sim::Map>& chosen() const { return is_random_ ? forge_.map() : entries_[chosen_].map; }

 private:
  /// A file is read when it is first chosen, on another thread.
  struct Entry {
    std::string source;
    std::string name;
    std::shared_ptr<const sim::Map> map;
    std::string error;
    std::future<std::shared_ptr<const sim::Map>> reading;
  };

  void choose(std::size_t index);
  void finish_reading();
  void show_list();
  void show_preview();

  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::size_t chosen_ = 0;
  /// The chosen row was double-clicked, and is accepted once it is read.
  bool double_clicked_ = false;
  bool is_random_ = false;
  MapForge forge_;
  MapPicture picture_;
};

}  // namespace muster::app
