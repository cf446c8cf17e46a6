#include "app/input/selection.hpp"

#include <bit>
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
  const bool any_own = std::ranges::any_of(members_, own);
  if (any_own) std::erase_if(members_, std::not_fn(own));
  commandable_ = any_own && authority_ == Authority::commands;

  ids_.clear();
  traits_ = 0;
  stances_ = 0;
  std::array<TypeCount, sim::max_types> stacks{};
  for (const sim::EntityView& member : members_) {
    TypeCount& stack = stacks[member.type];
    if (stack.count++ == 0) stack = {member.type, 1, 0, ids_.size()};
    stack.health += member.health;
    ids_.push_back(member.id);
    traits_ |= member.traits;
    if (member.has(sim::trait::armed)) stances_ |= 1U << static_cast<unsigned>(member.stance);
  }
  census_.clear();
  std::ranges::copy_if(stacks, std::back_inserter(census_), [](const TypeCount& stack) { return stack.count > 0; });
}

std::optional<sim::Stance> Selection::stance() const {
  if (!std::has_single_bit(stances_)) return std::nullopt;
  return static_cast<sim::Stance>(std::countr_zero(stances_));
}

void Selection::drop_dead_from_groups(const sim::PlayerView& view) {
  for (std::vector<sim::EntityId>& group : groups_)
    std::erase_if(group, [&](sim::EntityId id) { return !view.find(id); });
}

void Selection::rename(std::span<const Renaming> renamings) {
  const auto rename_all = [&](std::vector<sim::EntityId>& ids) {
    for (sim::EntityId& id : ids) id = renamed(id, renamings);
    std::erase(ids, sim::EntityId{});
    sort_and_drop_repeats(ids);
  };
  rename_all(ids_);
  std::ranges::for_each(groups_, rename_all);
}

void Selection::replace(const sim::PlayerView& view, std::vector<sim::EntityId> ids) {
  ids_ = std::move(ids);
  sort_and_drop_repeats(ids_);
  ++revision_;
  refresh(view);
}

void Selection::add(const sim::PlayerView& view, std::vector<sim::EntityId> ids) {
  ids.append_range(ids_);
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
