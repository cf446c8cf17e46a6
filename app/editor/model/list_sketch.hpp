#pragma once

#include "app/editor/model/patch.hpp"

namespace muster::app::editor {

/// A list as it will be. It is copied when it is first looked at.
template <class Item>
class ListSketch {
 public:
  /// `original` must outlive it.
  explicit ListSketch(const std::vector<Item>& original) : original_(&original) {}

  /// Items keep their places: empty one to remove it, and add new ones at the end.
  std::vector<std::optional<Item>>& items() {
    if (!items_) items_.emplace(original_->begin(), original_->end());
    return *items_;
  }

  ListPatch<Item> patch() const {
    ListPatch<Item> patch;
    if (!items_) return patch;
    const auto is_kept = [&](std::size_t at) { return at < original_->size() && (*items_)[at] == (*original_)[at]; };
    for (auto at = static_cast<u32>(original_->size()); at-- > 0;) {
      if (!is_kept(at)) patch.removed.push_back({at, (*original_)[at]});
    }
    for (u32 at = 0, index = 0; at < items_->size(); ++at) {
      if (!(*items_)[at]) continue;
      if (!is_kept(at)) patch.inserted.push_back({index, *(*items_)[at]});
      ++index;
    }
    return patch;
  }

 private:
  const std::vector<Item>* original_;
  std::optional<std::vector<std::optional<Item>>> items_;
};

}  // namespace muster::app::editor
