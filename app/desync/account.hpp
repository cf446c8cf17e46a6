#pragma once

#include <map>

#include "app/desync/finding.hpp"
#include "app/desync/inquiry.hpp"

namespace muster::app {

/// What this peer can say and show of the ticks from `first` to its last. The journal must stand still meanwhile.
class Account {
 public:
  /// Simulates those ticks again.
  Account(const Journal& journal, sim::Tick first);

  const Testimony& testimony() const { return testimony_; }
  Exhibit show(const Demand& demand);

  /// Compares an odd peer's state with the line's. The desync gets its tick, entity and field.
  Finding examine(const Exhibit& odd, const Inquiry& inquiry, const Ruling& ruling);
  /// The line's simulation at the last tick, if this peer can have it. The account is used up.
  std::optional<sim::Simulation> take_outcome(const Inquiry& inquiry, const Ruling& ruling);

 private:
  struct Moment {
    sim::State state;
    std::vector<PhaseChecksum> phases;
  };

  Rerun& rerun(sim::Tick until);
  /// Of the line, if this peer can simulate it or the donor has shown it. Throws `sim::DataError`.
  std::optional<Moment> agreed(sim::Tick tick, const Inquiry& inquiry, const Ruling& ruling);
  void compare(const Exhibit& odd, const Inquiry& inquiry, const Ruling& ruling, Finding& finding);

  const Journal& journal_;
  std::map<sim::Tick, Rerun> reruns_;
  Testimony testimony_;
};

}  // namespace muster::app
