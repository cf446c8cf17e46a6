#include "app/editor/together/collaborator.hpp"

#include "app/match/connection.hpp"
#include "sim/data/error.hpp"

namespace muster::app::editor {

Collaborator::Collaborator(std::optional<sim::Map> map) : founds_(map.has_value()) {
  if (map) room_.map = std::move(*map);
}

void Collaborator::take(const net::Event& event) {
  try {
    std::visit([this](const auto& kind) { handle(kind); }, event);
  } catch (const sim::DataError& error) {
    farewell_ = {Farewell::Cause::error, error.what()};
  }
}

void Collaborator::reply(net::Session& session) {
  if (farewell_ || (leaving_ && (is_settled() || !entered_))) return session.quit();
  if (!entered_) return;
  for (; submitted_ < unconfirmed_.size(); ++submitted_) session.submit(unconfirmed_[submitted_]);
  if (std::exchange(state_wanted_, false)) session.provide_state(room_.pack());
  if (!std::exchange(step_open_, false)) return;
  if (std::exchange(told_cursor_, cursor_) != cursor_) session.submit(cursor_message(cursor_));
  session.set_active(room_.peers());
  session.finish_step(room_.checksum);
}

void Collaborator::handle(const net::Entered& entered) {
  if (!std::exchange(founds_, false)) {
    room_ = EditRoom::unpack(entered.state);
    news_.restart = room_.map;
  }
  entered_ = true;
  self_ = entered.self;
  submitted_ = 0;
  told_cursor_.reset();
  state_wanted_ = step_open_ = false;
}

void Collaborator::handle(const net::Step& step) {
  if (farewell_) return;
  step_open_ = true;
  for (Arrival& arrival : room_.apply(step, self_)) {
    // One from before this peer got back in is as another's.
    arrival.own = arrival.own && submitted_ > 0;
    if (arrival.own) {
      unconfirmed_.pop_front();
      --submitted_;
    }
    news_.arrivals.push_back(std::move(arrival));
  }
  for (const net::Verdict& verdict : step.verdicts) {
    for (std::size_t group = 1; group < verdict.groups.size(); ++group) {
      if (verdict.groups[group].peers[self_]) farewell_ = {Farewell::Cause::diverged};
    }
  }
}

void Collaborator::handle(const net::Closed& closed) {
  closed_ = true;
  if (!farewell_) farewell_ = {farewell_cause(closed.cause), closed.version};
}

}  // namespace muster::app::editor
