#pragma once

#include "app/desync/healer.hpp"
#include "app/files/recorder.hpp"
#include "app/match/phase_timer.hpp"

namespace muster::app {

/// One peer's copy of a match: the simulation, its recording, and its part in finding and healing desyncs.
///
/// For each step of the stream, from the one in which it was made: `hear` the messages of other peers' games, `judge`,
/// `step` unless the match is paused or `healing`, and then act on its `answer`.
class Game final : private Healer::Listener {
 public:
  struct Place {
    net::PeerId self = 0;
    std::optional<sim::Seat> seat;
    /// Which of this peer's matches it is.
    sim::u32 round = 1;
  };

  struct Answer {
    /// For `finish_step`.
    std::optional<sim::u64> checksum;
    /// To submit, for every peer's `hear`.
    std::vector<net::Bytes> messages;
    /// These keep diverging. One that finds itself here quits; the others vote them out.
    net::PeerSet expelled;
    /// This peer differs from the active ones and cannot mend that alone: as a follower, it must get their state anew.
    bool astray = false;
    /// Settled in this step.
    std::vector<Desync> desyncs;
  };

  // These throw `sim::DataError`. They write no file whose path or folder is empty in `options`.
  /// At tick 0, or at `loaded`.
  Game(std::shared_ptr<const sim::Setup> setup, std::optional<sim::State> loaded, const Place& place,
       const PeerOptions& options);
  /// For a newcomer, from what another peer's `save` gave.
  Game(std::shared_ptr<const sim::Setup> setup, std::span<const sim::u8> saved, const Place& place,
       const PeerOptions& options);
  /// The same for a peer that has entered the match again. It keeps its recording.
  void reenter(std::span<const sim::u8> saved, net::PeerId self);
  /// Between any two steps, also while healing. It holds the last agreed state, so a fault is not passed on.
  net::Bytes save() const;

  void hear(net::PeerId author, std::span<const sim::u8> message) { healer_.hear(author, message); }
  /// Reads the step's changes and verdicts.
  void judge(const net::Step& step, const PeerSeats& seats) { healer_.take(step, seats); }
  /// The same on all peers at a step. The game stands still meanwhile, so keep its commands for the next tick.
  bool healing() const { return healer_.healing(); }
  void step(std::span<const sim::SeatCommand> commands);
  Answer answer(net::Tick step);

  /// Corrupts the next tick on this peer. Unlike `options.corrupt_at`, that is found even with no other peer.
  void inject_fault() { injecting_ = true; }

  /// May be wrong on this peer until its tick is confirmed: for showing and for bots, never for the room's decisions.
  const sim::World& world() const { return journal_.world(); }
  sim::Simulation twin() const { return journal_.simulation().twin(); }
  sim::u64 checksum() const { return journal_.last().checksum; }
  /// Of the last tick.
  std::span<const sim::Event> events() const { return journal_.simulation().events(); }
  /// A caller may end further phases of the tick.
  PhaseTimer& timer() { return timer_; }
  std::span<const PhaseTime> phases() const { return timer_.phases(); }
  /// See `Answer::astray`. Meanwhile, its confirmed ticks may be wrong too.
  bool astray() const { return healer_.astray(); }
  SyncStatus sync_status() const { return {healer_.checksums(), healing(), desyncs_}; }
  /// The last tick that the peers agree on; the same on all of them at a step. Absent until the first verdict.
  const std::optional<Tally>& confirmed() const { return healer_.docket().confirmed; }
  /// `options.ticks` or the victory is confirmed. The recording and the summary end there, though the world has run on.
  bool finished() const { return recorded_.has_value() && is_last(*recorded_); }

  Recorder& recorder() { return recorder_; }
  /// Finishes the recording, and fills in what the game knows.
  void summarise(Summary& summary);

 private:
  struct Saved;

  Game(sim::Simulation start, const Place& place, const PeerOptions& options);
  Game(std::shared_ptr<const sim::Setup> setup, Saved saved, const Place& place, const PeerOptions& options);
  void catch_up(Saved saved, net::PeerId self);
  bool is_last(const Tally& tally) const;
  void corrupt_if_due();
  std::filesystem::path write_report(const Settlement& settlement);

  void take_confirmed(const Tally& tally) override;
  void take_line(const std::vector<Tally>& line) override;
  void take_settlement(Settlement settlement) override;
  void post(net::Bytes message) override { answer_.messages.push_back(std::move(message)); }

  PeerOptions options_;
  std::unique_ptr<sim::Executor> executor_;
  Journal journal_;
  Healer healer_;
  Recorder recorder_;
  PhaseTimer timer_;
  /// The last confirmed tick, up to the end.
  std::optional<Tally> recorded_;
  bool injecting_ = false;
  bool keep_state_ = false;
  std::optional<Corruption> corrupted_;
  std::vector<std::shared_ptr<const DesyncDetail>> desyncs_;
  std::optional<std::string> report_failure_;
  Answer answer_;
};

}  // namespace muster::app
