#include "app/match/order_desk.hpp"

#include "app/match/participant.hpp"

namespace muster::app {

net::Bytes OrderDesk::write(sim::Seat seat, std::vector<sim::Command> commands) {
  std::vector<sim::SeatCommand> seated;
  seated.reserve(commands.size());
  for (sim::Command& command : commands) {
    const auto* select = std::get_if<sim::Select>(&command);
    if (select != nullptr && select->selection < selections_.size()) selections_[select->selection] = *select;
    seated.push_back({seat, std::move(command)});
  }
  note_sent();
  return pack_orders(seated);
}

void OrderDesk::note_returned(std::size_t count, bool ran) {
  for (; count > 0 && !issued_at_.empty(); --count, issued_at_.pop_front()) {
    if (!ran) continue;
    order_latency_.add(Clock::now() - issued_at_.front());
    unshown_.push_back(issued_at_.front());
  }
}

void OrderDesk::note_shown() {
  for (const Clock::time_point issued_at : unshown_) shown_latency_.add(Clock::now() - issued_at);
  unshown_.clear();
}

std::vector<sim::Command> OrderDesk::lose_messages() {
  issued_at_.clear();
  std::vector<sim::Command> selections;
  for (const std::optional<sim::Select>& select : selections_) {
    if (select) selections.emplace_back(*select);
  }
  return selections;
}

}  // namespace muster::app
