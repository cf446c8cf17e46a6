#include "sim/space/formation.hpp"

#include <algorithm>
#include <numeric>

#include "sim/hot_loop.hpp"

namespace muster::sim {
namespace {

// A key lies above an index, so no two values tie and any sort gives the same order.
constexpr int index_bits = 20;
constexpr u64 index_mask = (u64{1} << index_bits) - 1;
constexpr int coordinate_bits = 14;

/// In quarter tiles, and never negative.
u64 coordinate_key(Vec2 position, Vec2 axis) {
  return static_cast<u64>((along(position, axis).raw >> 14) + (1 << (coordinate_bits - 1)));
}

}  // namespace

void Formation::prepare_for(std::size_t recruits) {
  slots_.resize(recruits);
  for (auto* order : {&recruit_order_, &slot_order_, &sorting_}) order->resize(recruits);
}

void Formation::arrange(const Passability& passability, const Pathfinder& pathfinder, std::span<Recruit> recruits,
                        Vec2 to, std::optional<Vec2> line_end) {
  // Wide units choose first: the narrow can fill in round them, but not the reverse.
  const auto goes_first = [](const Recruit& a, const Recruit& b) {
    return a.domain != b.domain ? a.domain > b.domain : a.row < b.row;
  };
  if (std::ranges::adjacent_find(recruits, std::not_equal_to{}, &Recruit::domain) != recruits.end()) {
    std::ranges::sort(recruits, goes_first);
  }
  std::optional<bool> flying;
  while (!recruits.empty()) {
    const Domain domain = recruits.front().domain;
    if (flying != domain.flies) finder_.clear();
    flying = domain.flies;
    const auto others = std::ranges::find_if(recruits, [&](const Recruit& other) { return other.domain != domain; });
    arrange_alike(passability, pathfinder, {recruits.begin(), others}, to, line_end);
    recruits = {others, recruits.end()};
  }
}

MUSTER_HOT_LOOP void Formation::arrange_alike(const Passability& passability, const Pathfinder& pathfinder,
                                              std::span<Recruit> recruits, Vec2 to, std::optional<Vec2> line_end) {
  const Domain domain = recruits.front().domain;
  const auto count = static_cast<u32>(recruits.size());
  PointMean mean;
  for (const Recruit& recruit : recruits) mean.add(recruit.position);
  const Vec2 centroid = mean.value();
  const Vec2 middle = line_end ? to + (*line_end - to) / 2 : to;
  Vec2 forward = middle == centroid ? Vec2{1_tiles, {}} : bearing(middle - centroid).direction;
  u32 files = square_root(count);

  slots_.clear();
  if (line_end && *line_end != to) {
    const Vec2 normal = right_of(bearing(*line_end - to).direction);
    forward = dot(normal, forward) < 0 ? -normal : normal;
    files = static_cast<u32>(finder_.on_line(pathfinder, domain, to, *line_end, -forward, count, slots_));
  }
  // A goal on the line between two tiles belongs to the further one, whichever way the units come.
  const Tile wanted = node_at(domain.girth, middle + forward / 1024);
  const Tile origin =
      domain.flies ? Tile{std::max(0, std::min(wanted.x, passability.bounds().right - 2)),
                          std::max(0, std::min(wanted.y, passability.bounds().bottom - 2))}
                   : pathfinder.nearest_in_region(domain.girth, domain.region, wanted, node_at(domain.girth, centroid));
  const std::size_t on_line = slots_.size();
  finder_.around(passability, domain, origin, forward, count, slots_);
  // Centred on the very point rather than its tile, wherever walls leave room for that.
  const Vec2 shift = origin == wanted ? middle - middle_of(domain.girth, origin) : Vec2{};
  for (Vec2& slot : std::span{slots_}.subspan(on_line)) {
    if (passability.clearance(domain.girth, node_at(domain.girth, slot)) >= 2) slot += shift;
  }
  if (slots_.empty()) slots_.push_back(middle_of(domain.girth, origin));
  if (count == 1 && (domain.flies || node_at(domain.girth, slots_[0]) == wanted)) slots_[0] = middle;
  // A region too small for them all has its places shared.
  const std::size_t found = slots_.size();
  slots_.resize(count);
  for (std::size_t shared = found; shared < count; ++shared) slots_[shared] = slots_[shared - found];

  rank_and_file(
      recruit_order_, count, files, forward, [&](u64 index) { return recruits[index].position; },
      [&](u64 index) { return recruits[index].echelon; });
  rank_and_file(
      slot_order_, count, files, forward, [&](u64 index) { return slots_[index]; },
      [](u64 /*index*/) { return Echelon{}; });
  for (u32 place = 0; place < count; ++place) {
    recruits[recruit_order_[place] & index_mask].slot = slots_[slot_order_[place] & index_mask];
  }
}

void Formation::rank_and_file(std::vector<u64>& order, u32 count, u32 files, Vec2 forward, auto&& position_of,
                              auto&& echelon_of) {
  order.resize(count);
  for (u64 index = 0; index < count; ++index) {
    const u64 key =
        u64{static_cast<u8>(echelon_of(index))} << coordinate_bits | coordinate_key(position_of(index), -forward);
    order[index] = key << index_bits | index;
  }
  sort_by_key(order, coordinate_bits + 2);
  for (u32 place = 0; place < count; ++place) {
    const u64 index = order[place] & index_mask;
    const u64 key = u64{place / files} << coordinate_bits | coordinate_key(position_of(index), right_of(forward));
    order[place] = key << index_bits | index;
  }
  sort_by_key(order, coordinate_bits + std::bit_width(count / files));
}

void Formation::sort_by_key(std::vector<u64>& keyed, int key_bits) {
  constexpr int digit_bits = 8;
  if (keyed.size() < 1U << digit_bits) {
    std::ranges::sort(keyed);
    return;
  }
  // A radix sort: comparing would take longer than the rest of a tick that orders 100,000 units.
  sorting_.resize(keyed.size());
  for (int shift = index_bits; shift < index_bits + key_bits; shift += digit_bits) {
    std::array<u32, 1U << digit_bits> starts{};
    for (const u64 value : keyed) ++starts[static_cast<u8>(value >> shift)];
    std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
    for (const u64 value : keyed) sorting_[starts[static_cast<u8>(value >> shift)]++] = value;
    keyed.swap(sorting_);
  }
}

}  // namespace muster::sim
