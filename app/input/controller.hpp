#pragma once

#include <utility>

#include "app/audio/speaker.hpp"
#include "app/input/command_card.hpp"
#include "app/input/orders.hpp"
#include "app/input/placement.hpp"
#include "render/camera.hpp"

namespace muster::app {

/// Shows at once that an order was given, before the match has run it.
struct OrderMarker {
  sim::OrderKind kind{};
  Point place{};
  std::optional<Point> line_end;
  float age_seconds = 0;
};

/// Turns one player's input into selections and commands. It knows nothing of SDL or the interface's widgets.
class Controller {
 public:
  static constexpr float marker_seconds = 0.45F;

  /// `camera` must outlive it.
  Controller(const sim::PlayerView& view, render::Camera& camera, Authority authority = Authority::commands);

  /// The world of `view` must live until the next call.
  void observe(const sim::PlayerView& view);
  /// Before `observe`, with no commands left to take.
  void rename(std::span<const Renaming> renamings);
  /// How much of the view's last tick is on the screen, from 0 to 1. Picking finds units where that has them.
  void note_drawn(float blend) { blend_ = blend; }
  void handle(const InputEvent& event);
  void advance(float seconds);

  // For the interface's widgets.
  void press(int card_slot, Modifiers modifiers);
  /// Gives the order that waits for a place, or else the one that a right-click would.
  void order_at(const Aim& aim, Modifiers modifiers);
  /// Cancels the job that is furthest back of those that this button ordered.
  void cancel_job(const card::Effect& effect);
  /// Until the pointer next moves, it stands for this place.
  void point_through_minimap(Point place) { minimap_place_ = place; }
  void send(sim::Command command) { writer_.add(std::move(command)); }
  /// Backs out of a drag, an order that waits or a page of the card. False if there was none.
  bool back_out();

  const sim::PlayerView& view() const { return view_; }
  /// Whether there is a seat, still in play, that takes its orders.
  bool has_command() const;
  std::size_t idle_worker_count() const { return idle_worker_count_; }
  Selection& selection() { return selection_; }
  const Selection& selection() const { return selection_; }
  CommandCard card() const { return command_card(view_, selection_, current().page); }
  /// The button that waits for a click on the map.
  std::optional<card::Effect> waiting() const { return current().waiting; }
  Point pointed_place() const {
    return minimap_place_ && !drag_ ? *minimap_place_ : camera_->viewport().to_map(pointer_);
  }
  std::optional<sim::EntityView> hovered() const;
  // What the pointer would do if it were released now, in tiles.
  std::optional<Rect> selection_box() const;
  std::optional<std::pair<Point, Point>> formation_line() const;
  std::vector<Site> sites() const;
  std::span<const OrderMarker> markers() const { return markers_; }

  std::vector<sim::Command> take_commands() { return writer_.take(); }
  std::vector<Sound> take_sounds() { return std::exchange(sounds_, {}); }
  /// Of what was not even sent.
  std::vector<sim::Refusal> take_refusals() { return std::exchange(refusals_, {}); }

 private:
  struct Drag {
    MouseButton button{};
    /// On the map, so that it holds while the camera moves.
    Point from{};
    bool double_click = false;
  };
  /// It lapses when the selection changes.
  struct CardState {
    sim::u64 revision = 0;
    int page = 0;
    std::optional<card::Effect> waiting;
  };

  CardState current() const;
  void set_card(int page, std::optional<card::Effect> waiting);
  std::optional<sim::EntityView> pick(Point place) const;
  bool has_dragged(float points) const;
  bool is_selecting() const { return drag_ && drag_->button == MouseButton::left && !waiting(); }
  const card::Place* placing() const;

  void on_press(const ButtonPressed& pressed);
  void on_release(const ButtonReleased& released);
  void on_key(const KeyPressed& key);
  void select_by_key(const KeyPressed& key);
  void select_idle_workers(Modifiers modifiers);
  void mark(const OrderMarker& marker);
  void on_group_key(int group, const KeyPressed& key);
  void finish_selecting(Modifiers modifiers);
  void finish_placing(Modifiers modifiers);
  void add_for_selection(auto command) { writer_.add(selection_.ids(), view_.tick(), command); }

  sim::PlayerView view_;
  render::Camera* camera_;
  Authority authority_;
  Selection selection_;
  sim::CommandWriter writer_{sim::CommandWriter::Author::person};
  CardState card_;
  float blend_ = 1;
  Point pointer_{};
  std::optional<Point> minimap_place_;
  /// When the idle workers were last counted, and the dead dropped from the groups.
  std::optional<sim::Tick> counted_at_;
  std::size_t idle_worker_count_ = 0;
  std::optional<Drag> drag_;
  std::optional<KeyPressed> last_key_;
  /// Where the base key last left the camera. Pressed again there, it goes on to the next base.
  std::optional<Point> base_view_;
  std::size_t base_shown_ = 0;
  std::vector<OrderMarker> markers_;
  std::vector<sim::Refusal> refusals_;
  std::vector<Sound> sounds_;
};

}  // namespace muster::app
