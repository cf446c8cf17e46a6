#pragma once

#include "app/hud/forms.hpp"
#include "app/hud/map_picture.hpp"

namespace muster::app {

/// A dialog with the maps that ship and those in `maps` of the data folder.
class MapPicker {
 public:
  MapPicker(const std::filesystem::path& data_dir, const sim::Map& current);

  Answer show();
  /// Not null after `Answer::accept`.
  const std::shared_ptr<const sim::Map>& chosen() const { return entries_[chosen_].map; }

 private:
  /// A file is read when it is first chosen.
  struct Entry {
    std::string source;
    std::string name;
    std::shared_ptr<const sim::Map> map;
    std::string error;
  };

  void choose(std::size_t index);

  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::size_t chosen_ = 0;
  MapPicture picture_;
};

}  // namespace muster::app
