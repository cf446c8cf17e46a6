#include "net/soak/tiny_game.hpp"

#include <fmt/core.h>

#include "net/protocol/packing.hpp"

namespace muster::net {
namespace {

/// A message of one byte says whether its author wants to play. An order begins with its number.
constexpr std::size_t number_bytes = 4;
constexpr u32 caught_up_backlog = 8;

}  // namespace

Time TinyGame::serve(Session& session, Time now) {
  if (!busy_until_) {
    if (const std::optional<Event> event = session.take_event()) {
      if (const auto* step = std::get_if<Step>(&*event)) {
        run(*step, session, now);
        busy_until_ = now + habits.work;
      } else if (const auto* entered = std::get_if<Entered>(&*event)) {
        enter(*entered);
      } else if (const auto* closed = std::get_if<Closed>(&*event)) {
        record.closed = *closed;
      } else {
        State state = state_;
        state.ballast.resize(habits.state_bytes);
        session.provide_state(pack(state));
      }
    }
  }
  if (busy_until_ && now >= *busy_until_) {
    busy_until_.reset();
    session.finish_step(state_.hash + (tick_ == habits.wrong_at ? 1U : 0U));
  }

  const bool ordering = habits.orders_a_second > 0 && record.entries > 0 && !record.closed;
  if (ordering && now >= order_due_) {
    order(session, habits.order_bytes, now);
    const double share = static_cast<double>(random_() % 2000) / 1000;
    order_due_ = now + duration_cast<Duration>(std::chrono::duration<double>(share / habits.orders_a_second));
  }
  return std::min({busy_until_.value_or(session.has_event() ? now : never), ordering ? order_due_ : never});
}

void TinyGame::order(Session& session, std::size_t bytes, Time now) {
  Bytes message(std::max(bytes, number_bytes));
  for (u8& byte : message) byte = static_cast<u8>(random_());
  store_number(orders_given_++, std::span(message).first(number_bytes));
  session.submit(std::move(message));
  issued_at_.push_back(now);
}

void TinyGame::enter(const Entered& entered) {
  ++record.entries;
  const std::optional<State> state = entered.state.empty() ? State{} : unpack<State>(entered.state);
  if (!state) referee_->object("a state was damaged on its way");
  state_ = state.value_or(State{});
  state_.ballast = {};
  self_ = entered.self;
  tick_ = entered.tick;
  unjudged_.clear();
  orders_given_ = 0;
  issued_at_.clear();
  asked_to_play_.reset();
}

void TinyGame::run(const Step& step, Session& session, Time now) {
  if (step.tick != ++tick_) referee_->object(fmt::format("step {} came in place of {}", step.tick, tick_));
  epoch_ = step.epoch;
  record.stalled += step.stalled;
  record.longest_stall = std::max(record.longest_stall, step.stalled);
  mix(pack(step.epoch));
  for (const Change& change : step.changes) apply(change);
  for (const Message& message : step.messages) apply(message, now);
  unjudged_.push_back(state_.hash);
  for (const Verdict& verdict : step.verdicts) judge(verdict);

  session.set_active(state_.wanted);
  if (asked_to_play_ != habits.plays && step.backlog <= caught_up_backlog) {
    asked_to_play_ = habits.plays;
    session.submit({static_cast<u8>(habits.plays)});
  }
}

void TinyGame::apply(const Change& change) {
  mix(pack(change));
  record.changes.emplace_back(tick_, change);
  state_.active[change.peer] = change.kind == Change::Kind::activated;
  if (change.kind == Change::Kind::left) state_.wanted.reset(change.peer);
  if (change.kind != Change::Kind::joined) return;
  state_.marks[change.peer] = change.key[0];
  state_.orders[change.peer] = 0;
}

void TinyGame::apply(const Message& message, Time now) {
  mix({&message.author, 1});
  mix(message.bytes);
  if (message.bytes.size() < number_bytes) {
    state_.wanted[message.author] = message.bytes == Bytes{1};
    return;
  }
  if (load_number(std::span(message.bytes).first(number_bytes)) != state_.orders[message.author]++) {
    referee_->object(fmt::format("an order of peer {} was lost or repeated at step {}", message.author, tick_));
  }
  ++record.orders_run[state_.marks[message.author]];
  if (message.author != self_ || issued_at_.empty()) return;
  record.latencies.push_back(now - issued_at_.front());
  issued_at_.pop_front();
}

void TinyGame::judge(const Verdict& verdict) {
  if (verdict.groups.size() > 1) record.mismatches.push_back(verdict);
  // A newcomer gets some for ticks that it never ran.
  if (verdict.tick + unjudged_.size() <= tick_) return;
  referee_->confirm(verdict.tick, unjudged_.front());
  unjudged_.pop_front();
}

// FNV-1a.
void TinyGame::mix(std::span<const u8> bytes) {
  for (const u8 byte : bytes) state_.hash = (state_.hash ^ byte) * 0x100000001b3U;
}

}  // namespace muster::net
