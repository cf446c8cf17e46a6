#include "app/match/order_desk.hpp"

#include "app/match/participant.hpp"

namespace muster::app {

SentOrders OrderDesk::send(sim::Seat seat, std::vector<sim::Command> commands, net::Session& session, net::Time now) {
  std::vector<sim::SeatCommand> seated;
  seated.reserve(commands.size());
  for (sim::Command& command : commands) {
    const auto* select = std::get_if<sim::Select>(&command);
    if (select != nullptr && select->selection < selections_.size()) selections_[select->selection] = *select;
    seated.push_back({seat, std::move(command)});
  }
  session.submit(pack_orders(seated));
  return note_sent(std::move(seated), session, now);
}

SentOrders OrderDesk::note_sent(std::vector<sim::SeatCommand> commands, const net::Session& session, net::Time now) {
  issued_at_.push_back(now);
  unshown_.push_back({++sent_, now});
  return {sent_, std::move(commands), session.schedule()};
}

void OrderDesk::note_returned(std::size_t count, bool ran, net::Time now) {
  for (; count > 0 && !issued_at_.empty(); --count, issued_at_.pop_front()) {
    const sim::u64 serial = sent_ - issued_at_.size() + 1;
    if (ran) {
      order_latency_.add(now - issued_at_.front());
    } else {
      std::erase_if(unshown_, [&](const Unshown& orders) { return orders.serial == serial; });
    }
  }
  if (ran) done_ = sent_ - issued_at_.size();
}

void OrderDesk::note_shown(sim::u64 serial, net::Time now) {
  for (; !unshown_.empty() && unshown_.front().serial <= serial; unshown_.pop_front())
    shown_latency_.add(now - unshown_.front().issued_at);
}

std::vector<sim::Command> OrderDesk::lose_messages() {
  issued_at_.clear();
  unshown_.clear();
  done_ = sent_;
  std::vector<sim::Command> selections;
  for (const std::optional<sim::Select>& select : selections_) {
    if (select) selections.emplace_back(*select);
  }
  return selections;
}

}  // namespace muster::app
