#include "sim/data/map_generator.hpp"

#include <fmt/format.h>

#include "sim/data/generator/furnishing.hpp"
#include "sim/data/generator/landscape.hpp"

namespace muster::sim {
namespace {

/// Most recipes need one, and none is known to need a tenth of these.
constexpr i32 max_drafts = 200;

constexpr i32 rounded_up(i32 size, i32 step) { return divide_rounding_up(size, step) * step; }

void check_recipe(const MapRecipe& recipe) {
  if (recipe.seats < 2 || recipe.seats > max_seats) {
    throw DataError(fmt::format("a map can be generated for 2 to {} seats, not {}", max_seats, recipe.seats));
  }
  if (recipe.size > max_map_side) {
    throw DataError(fmt::format("a map may be at most {0} by {0} tiles, not {1} by {1}", max_map_side, recipe.size));
  }
  if (const i32 smallest = smallest_map_size(recipe.seats); recipe.size < smallest) {
    throw DataError(fmt::format("a size of {} is too small for {} seats, which need at least {}", recipe.size,
                                recipe.seats, smallest));
  }
}

}  // namespace

// The starts stand in a ring, about 32 tiles apart and 12 from the edge.
i32 smallest_map_size(i32 seats) { return seats == 2 ? 48 : seats <= 4 ? 64 : rounded_up(24 + 10 * seats, 8); }

i32 usual_map_size(i32 seats) { return rounded_up(110 + 25 * seats, 16); }

Map generate_map(const MapRecipe& recipe) {
  check_recipe(recipe);
  const Rules rules = parse_rules(standard_rules_text(), "the standard rules");
  Random random(recipe.seed);
  const MapStyle style = recipe.style.value_or(static_cast<MapStyle>(random.below(map_style_names.size())));
  const generator::Style& look = generator::style_of(style);
  for (i32 draft = 0; draft < max_drafts; ++draft) {
    const generator::Kaleidoscope images(recipe.size, recipe.seats, random);
    const generator::Layout layout = plan_layout(images, look, random);
    Map map = draw_landscape(images, look, layout, random);
    if (!furnish(map, images, layout, rules, random)) continue;
    map.name = fmt::format("{} {}", look.title, recipe.seed);
    map.description = look.description;
    map.author = fmt::format("muster map generate --seed {} --size {} --players {} --style {}", recipe.seed,
                             recipe.size, recipe.seats, map_style_names[static_cast<u8>(style)]);
    return map;
  }
  throw DataError(fmt::format("seed {} gives no fair map of this size; try another", recipe.seed));
}

}  // namespace muster::sim
