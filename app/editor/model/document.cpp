#include "app/editor/model/document.hpp"

#include <algorithm>
#include <ranges>

#include "app/editor/model/triggers.hpp"
#include "render/geometry.hpp"

namespace muster::app::editor {

bool Document::edit(const Patch& patch, std::string label) {
  std::optional<Patch> undo = apply_own(patch);
  if (!undo || undo->empty()) return undo.has_value();
  if (stroke_ != Stroke::has_step) {
    steps_.resize(done_++);
    steps_.push_back({.label = std::move(label)});
  }
  if (stroke_ == Stroke::begun) stroke_ = Stroke::has_step;
  steps_.back().patches.push_back(std::move(*undo));
  steps_.back().serial = revision_;
  return true;
}

void Document::go_to(std::size_t done) {
  if (stroke_ == Stroke::has_step) stroke_ = Stroke::begun;
  while (done_ > done) reverse(steps_[--done_]);
  while (done_ < std::min(done, steps_.size())) reverse(steps_[done_++]);
}

void Document::mark_saved() { saved_serial_ = top_serial(); }

void Document::set_shared(bool shared) {
  shared_ = shared;
  unconfirmed_.clear();
  outgoing_.clear();
}

void Document::receive(RoomNews news) {
  const bool overtaken = news.restart || !std::ranges::all_of(news.arrivals, &Arrival::own);
  if (news.restart) {
    apply({.whole = std::make_shared<const sim::Map>(std::move(*news.restart))});
  } else if (overtaken) {
    for (const Unconfirmed& own : unconfirmed_ | std::views::reverse) apply(own.undo);
  }
  for (const Arrival& arrival : news.arrivals) {
    if (overtaken) apply(arrival.patch);
    if (arrival.own && !unconfirmed_.empty()) unconfirmed_.pop_front();
  }
  if (!overtaken) return;
  for (Unconfirmed& own : unconfirmed_) own.undo = apply(own.patch).value_or(Patch{});
  mark_modified();
}

std::optional<Patch> Document::apply(const Patch& patch) {
  std::optional<Patch> undo = apply_patch(map_, patch);
  if (!undo || undo->empty()) return undo;
  ++revision_;
  if (undo->whole) changed_areas_ = {map_.bounds()};
  for (const Run& run : undo->paint) note_changed(run.tiles());
  for (const auto* entries : {&undo->triggers.removed, &undo->triggers.inserted}) {
    for (const auto& entry : *entries) {
      for (const TileRect* area : areas_of(entry.item)) note_changed(*area);
    }
  }
  return undo;
}

std::optional<Patch> Document::apply_own(const Patch& patch) {
  std::optional<Patch> undo = apply(patch);
  if (shared_ && undo && !undo->empty()) {
    unconfirmed_.push_back({patch, *undo});
    outgoing_.push_back(patch);
  }
  return undo;
}

void Document::note_changed(const TileRect& area) {
  // Each area costs the renderer a margin, so those that are near each other are better joined.
  constexpr i32 near_enough = 8;
  constexpr std::size_t most_areas = 32;
  const auto near = std::ranges::find_if(
      changed_areas_, [&](const TileRect& other) { return other.grown(near_enough).overlaps(area); });
  if (near == changed_areas_.end() && changed_areas_.size() < most_areas) return changed_areas_.push_back(area);
  TileRect& grown = near == changed_areas_.end() ? changed_areas_.back() : *near;
  grown = render::joined(grown, area);
}

void Document::reverse(Step& step) {
  std::vector<Patch> opposite;
  for (const Patch& patch : step.patches | std::views::reverse) {
    if (std::optional<Patch> undo = apply_own(patch)) opposite.push_back(std::move(*undo));
  }
  step.patches = std::move(opposite);
}

}  // namespace muster::app::editor
