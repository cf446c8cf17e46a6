#include "app/bench/bot_soak.hpp"

#include <fmt/core.h>

#include <map>

#include "app/bench/predicting_peer.hpp"
#include "app/desync/report.hpp"
#include "sim/math/random.hpp"

namespace muster::app {
namespace {

using std::chrono::milliseconds;

/// A game that nobody has won by then ends there.
constexpr sim::Tick longest_game = 20 * 60 * sim::ticks_per_second;
/// Faults fall within this, which even a small battle outlasts.
constexpr sim::Tick troubled_ticks = 1200;
/// Different peers' faults fall this close together, or else far apart.
constexpr sim::Tick fault_spread = 8;

struct PlantedFault {
  sim::Tick tick = 0;
  /// It happens again whenever the tick is simulated, as on a build that computes it differently.
  bool repeatable = false;
  sim::u32 choice = 0;
  // What it changed, once it has happened.
  sim::EntityId entity;
  std::string_view field;
};

/// Changes a value that the simulation can go on with.
void strike(PlantedFault& fault, sim::World& world) {
  std::vector<sim::Row> units;
  for (sim::Row row = 0; row < world.rows(); ++row) {
    if (world.has(row, sim::trait::unit)) units.push_back(row);
  }
  if (units.empty() || fault.choice % 4 == 0) {
    ++world.seats.kills[0];
    fault.field = "seats.kills";
    return;
  }
  const sim::Row row = units[fault.choice / 4 % units.size()];
  fault.entity = world.entities.id[row];
  fault.field = std::array{"health", "reload", "facing"}[fault.choice % 4 - 1];
  if (fault.field == "health") ++world.entities.health[row];
  if (fault.field == "reload") ++world.entities.reload[row];
  if (fault.field == "facing") ++world.entities.facing[row].raw;
}

/// The first checksum that anyone confirmed for each tick.
using ConfirmedTicks = std::map<sim::Tick, sim::u64>;

class SoakPeer final : public PredictingPeer {
 public:
  SoakPeer(Purpose purpose, std::vector<PlantedFault> planted, bool prediction, ConfirmedTicks& history)
      : PredictingPeer(std::move(purpose), options(this, prediction)), faults(std::move(planted)), history_(history) {}

  std::vector<PlantedFault> faults;
  std::optional<sim::Tick> forked;
  bool crashed = false;
  /// It came during the match, which may end before it is in.
  bool late = false;

 private:
  void took_event() override {
    const Game* const game = participant.game();
    if (game == nullptr || !game->confirmed() || game->astray()) return;
    const Tally& tally = *game->confirmed();
    if (history_.emplace(tally.tick, tally.checksum).first->second != tally.checksum && !forked) forked = tally.tick;
  }

  static PeerOptions options(SoakPeer* peer, bool prediction) {
    const auto flaw = [peer](sim::World& world, std::string_view phase, sim::Executor& /*executor*/) {
      for (PlantedFault& fault : peer->faults) {
        if (fault.tick == world.tick() && phase == "fog" && (fault.repeatable || fault.field.empty()))
          strike(fault, world);
      }
    };
    return {.headless = true, .autoplay = true, .prediction = prediction, .ticks = longest_game, .flaw = flaw};
  }

  ConfirmedTicks& history_;
};

class BotSoak {
 public:
  BotSoak(sim::u64 seed, Predicting predicting)
      : predicting_(predicting),
        random_(seed),
        players_(random_.between(2, 4)),
        lan_({random_.between(0, 3) * 0.05, 0.01, milliseconds(random_.between(1, 60)),
              milliseconds(random_.between(0, 20))},
             seed) {
    SetupOptions setup{.players = players_, .bots = random_.between(0, 4 - players_), .seed = seed};
    // A skirmish of more seats would take as long as thirty battles.
    if (setup.players + setup.bots > 2 || one_in(3)) setup.army = random_.between(10, 60);
    lan_.found(lan_.add_computer(), std::chrono::seconds(2), add_peer({make_opening(setup)}, plan_faults()));
    for (sim::i32 guest = 1; guest < players_; ++guest) join(lan_.add_computer(), Wish::play, plan_faults());
  }

  BotSoakResult run() {
    if (one_in(2)) {
      play_to(random_.below(troubled_ticks / 2));
      // After the tick at which it enters, since it runs those before that without a verdict.
      std::vector<PlantedFault> faults = plan_faults();
      for (PlantedFault& fault : faults) fault.tick += last_tick() + 300;
      join(lan_.add_computer(), Wish::observe, std::move(faults)).late = true;
    }
    if (one_in(2)) crash_near_a_fault();
    const auto all_done = [&] {
      return std::ranges::all_of(peers_, [](const auto& peer) { return peer->crashed || peer->participant.closed(); });
    };
    const bool ended = lan_.run_until(all_done, std::chrono::hours(1));
    BotSoakResult result{{.peers = lan_.computers.size(), .ticks = last_tick()}};
    for (const auto& [tick, checksum] : history_) result.history = sim::scramble(result.history ^ checksum);
    if (!ended) result.fault = fmt::format("the game stands still after tick {}", last_tick());
    for (std::size_t index = 0; const auto& peer : peers_) {
      result.desyncs = std::max(result.desyncs, peer->participant.summary().desyncs.size());
      result.predicted_frames += peer->predictor.status().tally.frames;
      if (const auto fault = result.fault ? std::nullopt : check(*peer))
        result.fault = fmt::format("peer {} {}", index, *fault);
      ++index;
    }
    return result;
  }

 private:
  bool one_in(sim::u32 chances) { return random_.below(chances) == 0; }
  sim::Tick last_tick() const { return history_.empty() ? 0 : history_.rbegin()->first; }
  void play_to(sim::Tick tick) {
    lan_.run_until([&] { return !history_.empty() && last_tick() >= tick; }, std::chrono::minutes(5));
  }

  /// Far enough apart that each has a heal of its own; those of different peers may coincide.
  std::vector<PlantedFault> plan_faults() {
    constexpr sim::Tick spacing = 200;
    const bool other_build = !has_other_build_ && one_in(4);
    const bool hopeless = other_build && one_in(3);
    has_other_build_ = has_other_build_ || other_build;
    has_hopeless_peer_ = has_hopeless_peer_ || hopeless;
    std::vector<PlantedFault> faults;
    for (sim::Tick tick = 1; tick < troubled_ticks && (hopeless || faults.size() < 2); tick += spacing) {
      if (hopeless || one_in(4))
        faults.push_back({tick + random_.below(fault_spread), other_build, static_cast<sim::u32>(random_.next())});
    }
    return faults;
  }

  std::shared_ptr<SoakPeer> add_peer(Purpose purpose, std::vector<PlantedFault> faults) {
    const bool prediction = predicting_ == Predicting::mixed ? peers_.size() % 2 == 0 : predicting_ == Predicting::on;
    return peers_.emplace_back(std::make_shared<SoakPeer>(std::move(purpose), std::move(faults), prediction, history_));
  }
  SoakPeer& join(net::SimulatedLan::Computer& computer, Wish wish, std::vector<PlantedFault> faults) {
    std::vector<net::Address> others;
    for (const auto& other : lan_.computers) {
      if (&other != &computer) others.push_back(other.address);
    }
    lan_.join(computer, std::move(others), add_peer({.wish = wish}, std::move(faults)));
    return *peers_.back();
  }

  void crash_near_a_fault() {
    const std::vector<PlantedFault>& faults = peers_[random_.below(static_cast<sim::u32>(players_))]->faults;
    play_to(faults.empty() ? random_.below(troubled_ticks) : faults.back().tick - 1);
    lan_.run_for(milliseconds(random_.below(800)));
    const sim::u32 victim = random_.below(static_cast<sim::u32>(players_));
    if (peers_[victim]->participant.farewell()) return;
    peers_[victim]->crashed = has_crash_ = true;
    net::SimulatedLan::crash(lan_.computers[victim]);
    lan_.run_for(milliseconds(random_.below(4000)));
    join(lan_.computers[victim], Wish::play, {}).late = true;
  }

  bool was_planted(const Desync& desync) const {
    return std::ranges::any_of(peers_, [&](const auto& peer) {
      return std::ranges::contains(peer->faults, desync.tick, &PlantedFault::tick);
    });
  }

  std::optional<std::string> check(const SoakPeer& peer) const {
    if (peer.forked) return fmt::format("confirmed another checksum for tick {}", *peer.forked);
    if (peer.crashed) return {};
    const Farewell& farewell = *peer.participant.farewell();
    const Summary& summary = peer.participant.summary();
    const bool excused =
        farewell.cause == Farewell::Cause::diverged ? has_hopeless_peer_ : peer.late && !summary.checksum;
    if (farewell.cause == Farewell::Cause::error || (farewell.cause != Farewell::Cause::finished && !excused))
      return fmt::format("left after tick {} for reason {} {}", summary.ticks, std::to_underlying(farewell.cause),
                         farewell.detail);
    for (const Desync& desync : summary.desyncs) {
      if (!was_planted(desync)) return "invented this: " + describe(desync, *peer.participant.game()->world().setup);
    }
    // A player that is left alone has nobody to differ from.
    const bool may_be_alone = players_ - int{has_crash_} - int{has_hopeless_peer_} < 2;
    for (const PlantedFault& fault : peer.faults) {
      const auto names_it = [&](const Desync& desync) {
        // A peer that the fixed rule went against had already left the match's history, and only that is named.
        if (desync.remedy == Remedy::fixed_rule && fault.tick - desync.tick < fault_spread) return true;
        // Of two builds, either may be the one that is named, and an observer's never shows its state.
        return desync.tick == fault.tick &&
               (fault.repeatable || (desync.entity == fault.entity && desync.field == fault.field));
      };
      if (fault.tick <= summary.ticks && !may_be_alone && std::ranges::none_of(summary.desyncs, names_it))
        return fmt::format("did not name the fault in {} of entity {} at tick {}", fault.field, fault.entity.raw,
                           fault.tick);
    }
    return {};
  }

  Predicting predicting_;
  sim::Random random_;
  sim::i32 players_;
  bool has_other_build_ = false;
  bool has_hopeless_peer_ = false;
  bool has_crash_ = false;
  ConfirmedTicks history_;
  std::vector<std::shared_ptr<SoakPeer>> peers_;
  net::SimulatedLan lan_;
};

}  // namespace

BotSoakResult soak_bots(net::u64 seed, Predicting predicting) {
  if (predicting != Predicting::each) return BotSoak(seed, predicting).run();
  BotSoakResult result = soak_bots(seed, Predicting::off);
  for (const Predicting other : {Predicting::on, Predicting::mixed}) {
    const BotSoakResult again = soak_bots(seed, other);
    result.predicted_frames += again.predicted_frames;
    if (!result.fault) result.fault = again.fault;
    if (!result.fault && again.history != result.history) result.fault = "prediction changed the checksums";
  }
  return result;
}

}  // namespace muster::app
