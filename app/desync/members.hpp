#pragma once

#include "app/desync/healer.hpp"
#include "sim/record/packing.hpp"

// How a heal's messages and a newcomer's share of it are packed. Reports hold `RowRange`s too, so that may not change.

namespace muster::sim {

MUSTER_MEMBERS(RowRange, column, first, end);
MUSTER_MEMBERS(app::Tally, tick, checksum, commands, units, over, winner, defeated);
MUSTER_MEMBERS(app::PhaseChecksum, name, checksum);
MUSTER_MEMBERS(app::Recap, base, snapshot, turns);
MUSTER_MEMBERS(app::Testimony, build, live, rerun);
MUSTER_MEMBERS(app::Witness, peer, seat, checksum, present, testimony);
MUSTER_MEMBERS(app::Demand, peer, tick, kind);
MUSTER_MEMBERS(app::Exhibit, demand, snapshot, unexplained, phases);
MUSTER_MEMBERS(app::Inquiry, opened, deadline, first, judged, held, witnesses, exhibits);
MUSTER_MEMBERS(app::Docket::Standing, seat, gone, strikes);
MUSTER_MEMBERS(app::Docket::Pledge, step, tick);
MUSTER_MEMBERS(app::Docket, first, confirmed, standings, pledges, alarm, inquiry);

}  // namespace muster::sim
