#include "app/editor/model/checker.hpp"

#include <array>

#include "app/replay/task.hpp"

namespace muster::app::editor {
namespace {

constexpr float pause_seconds = 0.15F;
/// Someone may always be painting.
constexpr float longest_outdated_seconds = 2;
constexpr i32 most_territory_pixels = 512;

render::Image territory_of(const sim::Map& map, const std::vector<u8>& first) {
  const i32 step = sim::divide_rounding_up(std::max(map.width, map.height), most_territory_pixels);
  render::Image image{{sim::divide_rounding_up(map.width, step), sim::divide_rounding_up(map.height, step)}};
  const TileRect pixels{0, 0, image.size.x, image.size.y};
  const auto owner_of = [&](Tile pixel) { return first[pixel.y * step * map.width + pixel.x * step]; };
  pixels.for_each([&](Tile pixel) {
    const u8 owner = owner_of(pixel);
    if (owner == sim::reached_by_none) return;
    bool on_border = false;
    TileRect::square(pixel, 1).grown(1).clipped_to(pixels).for_each([&](Tile near) {
      on_border = on_border || (owner_of(near) != owner && owner_of(near) != sim::reached_by_none);
    });
    const render::Colour colour =
        owner == sim::reached_by_several ? render::colours::white : render::palette_colour(owner);
    image.at(pixel.x, pixel.y) = colour.with_alpha(on_border ? 170 : 58);
  });
  return image;
}

CheckReport check(const sim::Map& map, const sim::Rules& rules, u64 revision) {
  CheckReport report{.survey = sim::survey(map, rules), .revision = revision};
  const std::vector<u8> first = std::exchange(report.survey.first_to_arrive, {});
  if (first.empty()) return report;
  report.territory = territory_of(map, first);
  std::array<i32, 256> tiles{};
  for (const u8 owner : first) ++tiles[owner];
  const i32 reached = std::max(static_cast<i32>(first.size()) - tiles[sim::reached_by_none], 1);
  for (std::size_t start = 0; start < report.survey.starts.size(); ++start)
    report.land_percent.push_back((100 * tiles[start] + reached / 2) / reached);
  return report;
}

}  // namespace

bool Checker::follow(const Document& document, float seconds) {
  quiet_for_ = std::exchange(seen_revision_, document.revision()) == document.revision() ? quiet_for_ + seconds : 0;
  if (is_done(checking_)) {
    report_ = checking_.get();
    return true;
  }
  if (checking_.valid() || report_.revision == document.revision()) return false;
  outdated_for_ += seconds;
  if (quiet_for_ < pause_seconds && outdated_for_ < longest_outdated_seconds) return false;
  outdated_for_ = 0;
  checking_ = std::async(std::launch::async, [map = document.map(), rules = rules_, revision = document.revision()] {
    return check(map, *rules, revision);
  });
  return false;
}

}  // namespace muster::app::editor
