#include "sim/systems/phases.hpp"

namespace muster::sim {
namespace {

/// All of an item that follows from an entity's seat, type and traits.
Quadtree::Item item_like(const World& world, Row row) {
  const bool flies = world.has(row, trait::flies);
  const bool is_target =
      world.has(row, trait::harmable) && !world.has(row, trait::planned) && world.team_of(row) != no_team;
  const u8 structure_tags = world.has(row, trait::armed) ? 0 : tag::unarmed_structure;
  const u8 unit_tags = flies ? tag::air_unit : tag::ground_unit;
  return {
      .coarse_radius = Quadtree::Item::coarse(world.stats_of(row).radius),
      .target_bit =
          is_target ? static_cast<u8>(world.team_of(row) + (flies ? max_seats : 0)) : Quadtree::Item::no_target,
      .tags = world.has(row, trait::unit) ? unit_tags : structure_tags,
  };
}

}  // namespace

void rebuild_tree(Context& context) {
  const World& world = context.world;
  const Entities& entities = world.entities;
  Quadtree::Builder& builder = context.tree_builder;
  builder.resize(world.rows());
  context.for_each_chunk([&](Row first, Row end, auto& /*output*/, auto& /*scratch*/) {
    // Neighbouring rows are mostly alike.
    Quadtree::Item like;
    u64 likeness = 0;
    for (Row row = first; row < end; ++row) {
      if (!world.has(row, trait::alive)) {
        builder.leave_out(row);
        continue;
      }
      if (const u64 own = u64{row / page_rows} << 32U | u32{entities.type[row]} << 16U | entities.traits[row];
          own != likeness) {
        likeness = own;
        like = item_like(world, row);
      }
      const bool restless =
          (std::bit_cast<u32>(entities.moved[row]) | (entities.gait[row] & (gait::overlapping | gait::walking))) != 0;
      builder.put(row, {entities.position[row], row, like.coarse_radius, like.target_bit,
                        static_cast<u8>(like.tags | (restless ? tag::restless : 0))});
    }
  });
  context.world.tree.rebuild(builder, *context.executor);
}

}  // namespace muster::sim
