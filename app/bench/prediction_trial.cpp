#include "app/bench/prediction_trial.hpp"

#include <stdexcept>

#include "app/bench/clocks.hpp"
#include "app/bench/predicting_peer.hpp"
#include "app/bench/restless_orders.hpp"
#include "app/match/opening.hpp"

namespace muster::app {
namespace {

constexpr double trial_loss = 0.05;
constexpr sim::u32 trial_orders_a_second = 3;

class RestlessPlayer final : public PredictingPeer {
 public:
  RestlessPlayer(Purpose purpose, const PeerOptions& options, sim::u64 seed)
      : PredictingPeer(std::move(purpose), options, Work::timed), whims_(trial_orders_a_second, seed) {}

  net::Time serve(net::Session& session, net::Time now) override {
    if (is_playing() && now >= next_order_) {
      issue(whims_.order(*participant.game()->world().setup, *participant.self()->seat), session, now);
      next_order_ = now + whims_.pause();
    }
    return std::min(PredictingPeer::serve(session, now), is_playing() ? next_order_ : net::never);
  }

  bool is_playing() const { return participant.self() != nullptr && participant.room()->phase == RoomPhase::playing; }

 private:
  RestlessOrders whims_;
  net::Time next_order_;
};

void keep_worst(Latency& worst, const LatencyMeter& meter) {
  const Latency latency = meter.result().value();
  worst = {std::max(worst.median_ms, latency.median_ms), std::max(worst.p99_ms, latency.p99_ms)};
}

void add_tally(PredictionTally& sum, const PredictionTally& tally) {
  sum = {sum.frames + tally.frames,
         sum.depths + tally.depths,
         sum.steps + tally.steps,
         sum.rebuilds + tally.rebuilds,
         sum.corrections + tally.corrections,
         sum.long_corrections + tally.long_corrections,
         sum.corrected_tiles + tally.corrected_tiles};
}

}  // namespace

PredictionOutcome run_trial(const PredictionTrial& trial) {
  const net::Duration one_way = std::max(net::Duration{trial.round_trip} / 2, net::Duration{100});
  net::SimulatedLan lan({.loss = trial_loss, .delay = one_way}, trial.seed, net::real_cryptography());
  const PeerOptions options{.headless = true, .prediction = trial.prediction};
  std::vector<std::shared_ptr<RestlessPlayer>> players;
  const auto add_player = [&](Purpose purpose) {
    const sim::u64 seed = trial.seed * sim::max_seats + players.size();
    return players.emplace_back(std::make_shared<RestlessPlayer>(std::move(purpose), options, seed));
  };
  const SetupOptions setup{
      .map = trial.map, .players = trial.players, .bots = 0, .seed = trial.seed, .army = trial.units / trial.players};
  lan.found(lan.add_computer(), std::chrono::seconds(10), add_player({make_opening(setup)}));
  while (std::ssize(players) < trial.players)
    lan.join(lan.add_computer(), {lan.computers.front().address}, add_player({}));
  const RestlessPlayer& first = *players.front();
  if (!lan.run_until([&] { return first.is_playing(); }, std::chrono::minutes(1)))
    throw std::runtime_error("the trial's match did not begin");

  for (const auto& player : players) player->prediction_time = {};
  const double began = cpu_ms();
  lan.run_for(trial.length);
  const double ticks = first.participant.game()->world().tick();
  const double peer_seconds = trial.players * ticks / sim::ticks_per_second;
  PredictionOutcome outcome{.ticks_a_second = ticks / static_cast<double>(trial.length.count()),
                            .cpu_ms = (cpu_ms() - began) / peer_seconds};
  for (const auto& player : players) {
    keep_worst(outcome.shown, player->orders.shown_latency());
    keep_worst(outcome.confirmed, player->orders.order_latency());
    outcome.prediction_cpu_ms +=
        std::chrono::duration<double, std::milli>(player->prediction_time).count() / peer_seconds;
    add_tally(outcome.tally, player->predictor.status().tally);
  }
  return outcome;
}

}  // namespace muster::app
