#include "sim/space/pathfinder.hpp"

namespace muster::sim {

Pathfinder::Pathfinder(const Passability& terrain, const Passability& current)
    : landmarks_(std::make_shared<const Landmarks>(terrain)),
      grids_{Grid(current, Girth::narrow), Grid(current, Girth::wide)} {}

Pathfinder::Pathfinder(const Pathfinder& same_terrain, const Passability& current)
    : landmarks_(same_terrain.landmarks_), grids_{Grid(current, Girth::narrow), Grid(current, Girth::wide)} {}

void Pathfinder::repair(const Passability& current, const TileRect& changed) {
  for (auto& [jumps, regions] : grids_) {
    jumps.repair(current, changed);
    regions.repair(current, changed);
  }
}

PathResult Pathfinder::find(Girth girth, Tile from, Tile to, PathScratch& scratch, std::vector<Tile>& corners,
                            u32 work_limit) const {
  corners.clear();
  const Region home = region(girth, from);
  if (home == no_region || home != region(girth, to)) return {};
  return PathSearch(grid(girth).jumps, *landmarks_, scratch, to).run(from, work_limit, corners);
}

bool Pathfinder::operator==(const Pathfinder& other) const {
  return grids_ == other.grids_ && (landmarks_ == other.landmarks_ || *landmarks_ == *other.landmarks_);
}

}  // namespace muster::sim
