#pragma once

#include <deque>
#include <span>
#include <utility>

#include "app/editor/model/patch.hpp"

namespace muster::app::editor {

/// A patch that has come back from the LAN, in the order that all peers agree on.
struct Arrival {
  Patch patch;
  bool own = false;
};

/// What a shared map has been through since it was last asked.
struct RoomNews {
  /// This peer has got in, or back in, and the room had this map before `arrivals`.
  std::optional<sim::Map> restart;
  std::vector<Arrival> arrivals;
};

/// A map that is being edited, with this player's history.
///
/// While it is shared, the player's patches show at once and stay unconfirmed until they come back. When another's
/// comes first, they are taken off and laid on again over it.
class Document {
 public:
  struct Step {
    std::string label;
    /// Applied from the last to the first, they undo the step if it is done, and redo it otherwise.
    std::vector<Patch> patches;
    u64 serial = 0;
  };

  explicit Document(sim::Map map) : map_(std::move(map)) {}

  /// Stays at the same address.
  const sim::Map& map() const { return map_; }
  /// Rises with every change.
  u64 revision() const { return revision_; }
  /// Where terrain or triggers have changed since the last call.
  std::vector<TileRect> take_changed_areas() { return std::exchange(changed_areas_, {}); }

  /// Makes a step of the history, unless nothing changes. False if the patch was refused.
  bool edit(const Patch& patch, std::string label);
  /// All edits from here to `end_stroke` are one step.
  void begin_stroke() { stroke_ = Stroke::begun; }
  void end_stroke() { stroke_ = Stroke::none; }

  std::span<const Step> steps() const { return steps_; }
  /// How many of `steps` are in force.
  std::size_t done() const { return done_; }
  /// Undoes or redoes steps until that many are.
  void go_to(std::size_t done);
  void undo() { go_to(done_ == 0 ? 0 : done_ - 1); }
  void redo() { go_to(done_ + 1); }

  bool is_modified() const { return saved_serial_ != top_serial(); }
  void mark_saved();
  void mark_modified() { saved_serial_.reset(); }

  void set_shared(bool shared);
  /// The patches to send. Each must come back once, in order.
  std::vector<Patch> take_outgoing() { return std::exchange(outgoing_, {}); }
  void receive(RoomNews news);

 private:
  enum class Stroke : u8 { none, begun, has_step };
  struct Unconfirmed {
    Patch patch;
    Patch undo;
  };

  std::optional<Patch> apply(const Patch& patch);
  std::optional<Patch> apply_own(const Patch& patch);
  void note_changed(const TileRect& area);
  void reverse(Step& step);
  u64 top_serial() const { return done_ == 0 ? 0 : steps_[done_ - 1].serial; }

  sim::Map map_;
  u64 revision_ = 1;
  std::vector<TileRect> changed_areas_;

  std::vector<Step> steps_;
  std::size_t done_ = 0;
  Stroke stroke_ = Stroke::none;
  std::optional<u64> saved_serial_ = 0;

  bool shared_ = false;
  std::deque<Unconfirmed> unconfirmed_;
  std::vector<Patch> outgoing_;
};

}  // namespace muster::app::editor
