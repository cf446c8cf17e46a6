#include "app/desync/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/desync/report.hpp"
#include "app/files/files.hpp"
#include "app/files/saves.hpp"
#include "sim/data/error.hpp"
#include "sim/record/playback.hpp"
#include "sim/record/snapshot.hpp"

namespace muster::app {
namespace {

constexpr std::size_t compared_differences = 20;

/// What one file knows of a match.
class Source {
 public:
  explicit Source(const std::filesystem::path& file, SeekWatcher watcher = {})
      : name_(file.string()), watcher_(std::move(watcher)) {
    const std::string bytes = read_file(file, replay_size_limit);
    Report report = is_report(bytes) ? read_report(bytes, name_) : Report{};
    cases_ = std::move(report.cases);
    if (!is_report(bytes)) replay_ = sim::read_replay(as_bytes(bytes), name_);
    if (!report.replay.empty()) replay_ = sim::read_replay(report.replay, name_);
    if (!replay_ && cases_.empty()) throw sim::DataError(fmt::format("{}: the report holds no state", name_));
  }

  const std::vector<Report::Case>& cases() const { return cases_; }
  sim::Tick last_tick() const { return replay_ ? replay_->last_tick() : cases_.back().states.tick; }

  /// All at which it has a state or a checksum.
  std::set<sim::Tick> ticks() const {
    std::set<sim::Tick> ticks = stored_ticks();
    if (!replay_) return ticks;
    for (const sim::RecordedTurn& turn : replay_->turns) ticks.insert(turn.tick);
    return ticks;
  }
  std::set<sim::Tick> stored_ticks() const {
    std::set<sim::Tick> ticks;
    for (const Report::Case& found : cases_) ticks.insert(found.states.tick);
    if (!replay_) return ticks;
    for (const sim::Keyframe& keyframe : replay_->keyframes) ticks.insert(keyframe.tick);
    return ticks;
  }

  std::optional<sim::u64> checksum_at(sim::Tick tick) const {
    if (const sim::State* const own = own_state(tick)) return sim::checksum(*own);
    return replay_ ? replay_->checksum_at(tick) : std::nullopt;
  }

  /// Also for a tick that was in dispute, of which a replay keeps only the commands.
  std::optional<sim::u64> simulated_checksum_at(sim::Tick tick) const {
    const std::optional<sim::State> state = state_at(tick);
    return state ? std::optional{sim::checksum(*state)} : std::nullopt;
  }

  /// Nothing if it is not stored, and simulating does not give the recorded checksum.
  std::optional<sim::State> state_at(sim::Tick tick) const try {
    if (const sim::State* const own = own_state(tick)) return *own;
    if (!replay_) return {};
    if (const sim::Keyframe& keyframe = replay_->keyframe_for(tick); keyframe.tick == tick)
      return sim::load_snapshot(keyframe.snapshot);
    if (replay_->turn_to(tick) == nullptr) return {};
    sim::SerialExecutor executor;
    sim::Playback playback(*replay_, executor, tick);
    while (playback.world().tick() < tick && playback.step()) {
      if (watcher_) watcher_(playback.world().tick(), tick);
    }
    if (const auto recorded = checksum_at(tick); recorded && recorded != sim::checksum(playback.world())) return {};
    return playback.world();
  } catch (const sim::DataError& error) {
    throw sim::DataError(fmt::format("{}: {}", name_, error.what()));
  }

  /// Of a report, at the tick of one of its desyncs.
  const sim::State* own_state(sim::Tick tick) const {
    const sim::State* own = nullptr;
    for (const Report::Case& found : cases_) {
      if (found.states.tick != tick) continue;
      if (found.local) return &found.states.odd;
      own = &found.states.agreed;
    }
    return own;
  }

 private:
  std::string name_;
  SeekWatcher watcher_;
  std::optional<sim::Replay> replay_;
  std::vector<Report::Case> cases_;
};

Comparison compare_last_states(const Source& a, const Source& b) {
  const sim::Tick tick = std::min(a.last_tick(), b.last_tick());
  const std::optional<sim::State> in_a = a.state_at(a.last_tick());
  const std::optional<sim::State> in_b = b.state_at(b.last_tick());
  return {tick, tick, in_a && in_b ? sim::diff(*in_a, *in_b, compared_differences) : std::vector<sim::Difference>{}};
}

Comparison explain(const Source& a, const Source& b, sim::Tick tick) {
  Comparison result{tick, tick};
  std::span<const sim::RowRange> origin;
  for (const Source* source : {&a, &b}) {
    for (const Report::Case& found : source->cases()) {
      if (!found.local || found.states.tick != tick) continue;
      result.tick = found.tick;
      origin = found.states.origin;
    }
  }
  std::set<sim::Tick> candidates = a.stored_ticks();
  candidates.merge(b.stored_ticks());
  candidates.insert(tick);
  for (const sim::Tick later : std::ranges::subrange(candidates.find(tick), candidates.end())) {
    const std::optional<sim::State> in_a = a.state_at(later);
    const std::optional<sim::State> in_b = in_a ? b.state_at(later) : std::nullopt;
    if (!in_b) continue;
    result.shown_at = later;
    result.differences = origin.empty() ? sim::diff(*in_a, *in_b, compared_differences)
                                        : sim::diff(*in_a, *in_b, origin, compared_differences);
    break;
  }
  return result;
}

}  // namespace

Comparison compare_files(const std::filesystem::path& a, const std::filesystem::path& b, const SeekWatcher& watcher) {
  const Source source_a(a, watcher);
  const Source source_b(b, watcher);
  bool overlap = false;
  for (const sim::Tick tick : source_a.ticks()) {
    const bool reported = source_a.own_state(tick) != nullptr || source_b.own_state(tick) != nullptr;
    const auto checksum_in = [&](const Source& source) {
      return reported ? source.simulated_checksum_at(tick) : source.checksum_at(tick);
    };
    const std::optional<sim::u64> in_a = checksum_in(source_a);
    const std::optional<sim::u64> in_b = checksum_in(source_b);
    if (!in_a || !in_b) continue;
    overlap = true;
    if (in_a != in_b) return explain(source_a, source_b, tick);
  }
  return overlap ? Comparison{} : compare_last_states(source_a, source_b);
}

Comparison compare_within_report(const std::filesystem::path& report) {
  const Source source(report);
  if (source.cases().empty()) {
    throw sim::DataError(fmt::format(
        "{}: only a desync report with both states can be compared alone; name a second file", report.string()));
  }
  const Report::Case& first = source.cases().front();
  return {first.tick, first.states.tick, first.states.differences(compared_differences)};
}

}  // namespace muster::app
