#pragma once

#include "app/match/order_desk.hpp"
#include "app/match/participant.hpp"
#include "app/prediction/predictor.hpp"
#include "net/soak/simulated_lan.hpp"

namespace muster::app {

/// A whole peer on the simulated network, with its prediction: what `LiveMatch` is on a real one.
class PredictingPeer : public net::Program {
 public:
  enum class Work : sim::u8 {
    instant,  ///< so that all follows from the seed
    timed,    ///< ticks and frames take their processor time in simulated time too, on one core between them
  };

  PredictingPeer(Purpose purpose, const PeerOptions& options, Work work = Work::instant);

  net::Time serve(net::Session& session, net::Time now) override;
  /// For its seat, which it must have.
  void issue(std::vector<sim::Command> commands, net::Session& session, net::Time now);

  Participant participant;
  Predictor predictor;
  OrderDesk orders;
  /// With timed work: all that it has spent for the prediction's sake.
  net::Duration prediction_time{};

 protected:
  virtual void took_event() {}

 private:
  /// Returns the time that it took.
  net::Duration do_work(net::Time now, const std::function<void()>& work);
  void predict(net::Time now);
  void take(const net::Event& event, net::Session& session, net::Time now);
  void brief(ConfirmedStep step, bool ticked);

  bool predicts_;
  Work work_;
  net::Time busy_until_;
  std::shared_ptr<const sim::Setup> twinned_;
  WorldPool worlds_;
};

}  // namespace muster::app
