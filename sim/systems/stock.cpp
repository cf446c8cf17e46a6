#include <cstdlib>
#include <limits>

#include "sim/systems/phases.hpp"

namespace muster::sim {

void take_stock(Context& context) {
  World& world = context.world;
  context.workers.clear();
  context.buildings.clear();
  context.sites.clear();
  context.for_each_seat([&](Seat seat) {
    i64 supplied = 0;
    i64 drawn = 0;
    context.depots[seat].clear();
    world.for_each_of(seat, trait::worker | trait::building, [&](Row row) {
      if (world.has(row, trait::worker)) {
        context.workers.push_back(row);
      } else if (world.has(row, trait::planned)) {
        context.sites.push_back(row);
      } else if (!world.has(row, trait::unfinished)) {
        const EntityType& type = world.type_of(row);
        (type.power > 0 ? supplied : drawn) += std::abs(type.power);
        context.buildings.push_back(row);
        if (type.depot) context.depots[seat].push_back(row);
      }
    });
    constexpr i64 most = std::numeric_limits<i32>::max();
    world.seats.power_supplied[seat] = static_cast<i32>(std::min(supplied, most));
    world.seats.power_drawn[seat] = static_cast<i32>(std::min(drawn, most));
  });
}

}  // namespace muster::sim
