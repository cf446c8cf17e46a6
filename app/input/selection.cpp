#include "app/input/selection.hpp"

#include <functional>

namespace muster::app {
namespace {

void sort_and_drop_repeats(std::vector<sim::EntityId>& ids) {
  std::ranges::sort(ids);
  ids.erase(std::ranges::unique(ids).begin(), ids.end());
}

}  // namespace

std::optional<Point> Selection::centre() const {
  if (members_.empty()) return std::nullopt;
  Point mean{};
  for (const sim::EntityView& member : members_)
    mean += render::to_point(member.position) / static_cast<float>(members_.size());
  const auto from_mean = [&](const sim::EntityView& member) {
    return glm::distance(render::to_point(member.position), mean);
  };
  return render::to_point(std::ranges::min_element(members_, {}, from_mean)->position);
}

void Selection::refresh(const sim::PlayerView& view) {
  members_.clear();
  for (const sim::EntityId id : ids_) {
    if (const std::optional<sim::EntityView> member = view.find(id)) members_.push_back(*member);
  }
  const auto own = [&](const sim::EntityView& member) { return is_own(view, member); };
  commandable_ = std::ranges::any_of(members_, own);
  if (commandable_) std::erase_if(members_, std::not_fn(own));

  ids_.clear();
  traits_ = 0;
  std::array<int, sim::max_types> counts{};
  for (const sim::EntityView& member : members_) {
    ids_.push_back(member.id);
    traits_ |= member.traits;
    ++counts[member.type];
  }
  census_.clear();
  for (std::size_t type = 0; type < counts.size(); ++type) {
    if (counts[type] > 0) census_.push_back({static_cast<sim::TypeId>(type), counts[type]});
  }
}

void Selection::replace(const sim::PlayerView& view, std::vector<sim::EntityId> ids) {
  ids_ = std::move(ids);
  sort_and_drop_repeats(ids_);
  ++revision_;
  refresh(view);
}

void Selection::add(const sim::PlayerView& view, std::vector<sim::EntityId> ids) {
  ids.insert(ids.end(), ids_.begin(), ids_.end());
  replace(view, std::move(ids));
}

void Selection::toggle(const sim::PlayerView& view, sim::EntityId id) {
  std::vector<sim::EntityId> ids = ids_;
  if (std::erase(ids, id) == 0) ids.push_back(id);
  replace(view, std::move(ids));
}

void Selection::add_to_group(int group) {
  groups_[group].insert(groups_[group].end(), ids_.begin(), ids_.end());
  sort_and_drop_repeats(groups_[group]);
}

}  // namespace muster::app
