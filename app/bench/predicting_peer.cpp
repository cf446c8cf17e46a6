#include "app/bench/predicting_peer.hpp"

#include "app/bench/clocks.hpp"

namespace muster::app {

PredictingPeer::PredictingPeer(Purpose purpose, const PeerOptions& options, Work work)
    : participant(std::move(purpose), options), predictor(options.ticks), predicts_(options.prediction), work_(work) {}

net::Time PredictingPeer::serve(net::Session& session, net::Time now) {
  // Frames that take no time are made in arrears. To ask for their moments would also serve the session at them.
  while (work_ == Work::instant && predictor.deadline() < now) predict(predictor.deadline());
  if (now < busy_until_) return busy_until_;
  participant.reply(session);
  while (session.has_event()) take(*session.take_event(), session, now);
  if (now < busy_until_) return busy_until_;
  predict(now);
  return work_ == Work::timed ? predictor.deadline() : net::never;
}

void PredictingPeer::issue(std::vector<sim::Command> commands, net::Session& session, net::Time now) {
  predictor.take(orders.send(*participant.self()->seat, std::move(commands), session, now));
}

net::Duration PredictingPeer::do_work(net::Time now, const std::function<void()>& work) {
  const bool timed = work_ == Work::timed;
  const double began = timed ? cpu_ms() : 0;
  work();
  const auto cost = round<net::Duration>(std::chrono::duration<double, std::milli>(timed ? cpu_ms() - began : 0));
  busy_until_ = std::max(busy_until_, now) + cost;
  return cost;
}

void PredictingPeer::predict(net::Time now) {
  bool made = false;
  const net::Duration cost = do_work(now, [&] { made = predictor.advance(now); });
  if (!made) return;
  prediction_time += cost;
  predictor.note_cost(cost);
  orders.note_shown(predictor.frame()->orders, now + cost);
}

void PredictingPeer::take(const net::Event& event, net::Session& session, net::Time now) {
  const net::Duration cost = do_work(now, [&] { participant.take(event); });
  Participant::News news = participant.take_news();
  orders.note_returned(news.own_orders, news.ticked, busy_until_);
  if (news.ticked && !predictor.frame()) orders.note_shown(orders.done(), busy_until_);
  if (news.step && predicts_) {
    news.step->cost = cost;
    news.step->schedule = session.schedule();
    prediction_time += do_work(now, [&] { brief(std::move(*news.step), news.ticked); });
  }
  if (news.welcomed) orders.lose_messages();
  took_event();

  std::vector<sim::SeatCommand> bot_orders = participant.think();
  participant.reply(session);
  if (!bot_orders.empty()) predictor.take(orders.note_sent(std::move(bot_orders), session, busy_until_));
}

void PredictingPeer::brief(ConfirmedStep step, bool ticked) {
  const Game& game = *participant.game();
  if (step.seat && twinned_ != game.world().setup) {
    twinned_ = game.world().setup;
    predictor.take(game.twin());
  }
  if (ticked && (predictor.frame() || (predictor.is_willing() && step.can_be_predicted()))) {
    const std::shared_ptr<sim::World> copy = worlds_.take();
    *copy = game.world();
    step.world = copy;
  }
  step.orders_done = orders.done();
  predictor.take(std::move(step));
}

}  // namespace muster::app
