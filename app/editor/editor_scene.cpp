#include "app/editor/editor_scene.hpp"

#include "app/editor/doors.hpp"
#include "app/editor/play_test.hpp"
#include "app/editor/ui/file_forms.hpp"
#include "app/editor/ui/marks.hpp"
#include "app/editor/ui/panels.hpp"
#include "app/editor/ui/trigger_form.hpp"
#include "app/files/content.hpp"
#include "app/hud/words.hpp"
#include "app/input/overloaded.hpp"

namespace muster::app::editor {
namespace {

const render::Clearance between_panels{.share = {0.54F, 0.8F}, .overscroll = 0.48F, .lift = -0.012F};
constexpr float notice_seconds = 5;
/// A right click may slip this far, in points, and still be one.
constexpr float click_slack = 4;

render::Camera camera_over(const TileRect& bounds, const Shell& shell) {
  render::Camera camera{render::to_rect(bounds), shell.display().window().size(), between_panels};
  camera.frame(render::to_rect(bounds));
  return camera;
}

}  // namespace

std::unique_ptr<Scene> editor_on(Shell& shell, OpenedMap opened) {
  auto scene = std::make_unique<EditorScene>(shell, std::move(opened));
  scene->offer_recovery();
  return scene;
}

std::unique_ptr<Scene> editor_over_match(Shell& shell, const sim::Map& map) {
  return std::make_unique<EditorScene>(shell, OpenedMap{map}, Beneath::match);
}

std::unique_ptr<Scene> editor_in(Shell& shell, std::unique_ptr<Collaboration> collaboration) {
  RoomNews news = collaboration->take_news();
  auto scene = std::make_unique<EditorScene>(shell, OpenedMap{*std::exchange(news.restart, std::nullopt)});
  scene->share(std::move(collaboration), std::move(news));
  return scene;
}

EditorScene::EditorScene(Shell& shell, OpenedMap opened, Beneath beneath, Toolbox tools)
    : shell_(&shell),
      beneath_(beneath),
      rules_(load_rules()),
      document_(std::move(opened.map)),
      file_(std::move(opened.file)),
      draft_(shell.peer().data_dir, opened.draft),
      bench_(document_, *rules_, std::move(tools)),
      renderer_(shell.display().sprites(), rules_, document_.map()),
      framed_(document_.map().bounds()),
      camera_(camera_over(framed_, shell)) {
  if (!opened.draft.empty()) document_.mark_modified();
  const sim::Map& map = document_.map();
  const bool is_blank =
      map.starts.empty() && std::ranges::count(map.terrain, map.terrain[0]) == std::ssize(map.terrain);
  bench_.tools.symmetry = is_blank ? Toolbox{}.symmetry : sim::symmetry_of(map, *rules_);
}

Next EditorScene::show(const FrameInput& input) {
  if (next_form_) form_ = *std::exchange(next_form_, std::nullopt);
  seconds_shown_ += input.seconds;
  camera_.resize(shell_->display().window().size());
  for (const InputEvent& event : input.events) handle(event);
  camera_controls_.advance(input.seconds, camera_,
                           {false, static_cast<float>(shell_->settings().scroll_speed_percent) / 100});
  // The map may have moved under the pointer.
  const bool on_map = pointer_ && (bench_.is_pressed() || !ImGui::GetIO().WantCaptureMouse);
  bench_.point_at(on_map ? std::optional{camera_.viewport().to_map(*pointer_)} : std::nullopt, held_modifiers().shift);
  if (const std::optional<Errand> errand = bench_.take_errand()) run_errand(*errand);
  if (bench_.take_refusal()) shell_->report_problem(tr("editor.refused"));
  follow_lan();
  follow_document(input.seconds);

  show_interface();
  marks_.clear();
  add_marks(context(), territory_ ? &*territory_ : nullptr, marks_);
  renderer_.draw(camera_.viewport(), shell_->display().window().pixels(), patience_for(input),
                 seconds_shown_ * sim::ticks_per_second, marks_);
  return leaves_ ? Next::leave : Next::stay;
}

void EditorScene::share(std::unique_ptr<Collaboration> collaboration, RoomNews news) {
  collaboration_ = std::move(collaboration);
  document_.set_shared(collaboration_ != nullptr);
  document_.receive(std::move(news));
  side_panel_.turn_to(SidePanel::Tab::lan);
}

Context EditorScene::context() {
  return {*shell_, *rules_, document_, bench_, renderer_, camera_, checker_.report(), together_, switches_};
}

void EditorScene::handle(const InputEvent& event) {
  const auto* key = std::get_if<KeyPressed>(&event);
  const bool has_form = form_ || next_form_;
  if (key != nullptr && has_form && !(form_ && form_->wants_area() && key->action < KeyAction::go_to_base)) return;
  camera_controls_.handle(event, camera_);
  key != nullptr ? handle_key(key->action) : handle_pointer(event);
}

void EditorScene::handle_pointer(const InputEvent& event) {
  const auto point_at = [&](Point place) {
    pointer_ = place;
    bench_.point_at(camera_.viewport().to_map(place), held_modifiers().shift);
  };
  if (const auto* moved = std::get_if<PointerMoved>(&event)) {
    if (right_drag_ && pointer_) {
      *right_drag_ += glm::distance(*pointer_, moved->to);
      camera_.pan(*pointer_ - moved->to);
    }
    point_at(moved->to);
  } else if (const auto* pressed = std::get_if<ButtonPressed>(&event)) {
    point_at(pressed->at);
    if (pressed->button == MouseButton::left) bench_.press();
    if (pressed->button == MouseButton::right) right_drag_ = 0;
  } else if (const auto* released = std::get_if<ButtonReleased>(&event)) {
    if (released->button == MouseButton::left) bench_.release();
    const bool is_right = released->button == MouseButton::right && right_drag_;
    if (is_right && *std::exchange(right_drag_, std::nullopt) <= click_slack && !form_ && !bench_.back_out())
      bench_.pick();
  } else if (std::holds_alternative<PointerLeft>(event)) {
    pointer_.reset();
  } else if (std::holds_alternative<FocusLost>(event)) {
    right_drag_.reset();
    if (bench_.is_pressed()) bench_.back_out();
  }
}

void EditorScene::handle_key(KeyAction action) {
  if (bench_.perform(action)) return;
  if (action >= KeyAction::new_map && action != KeyAction::cancel && bench_.is_pressed()) bench_.back_out();
  const std::filesystem::path data_dir = shell_->peer().data_dir;
  switch (action) {
    case KeyAction::toggle_overlay: switches_.panels = !switches_.panels; break;
    case KeyAction::toggle_grid: switches_.grid = !switches_.grid; break;
    case KeyAction::toggle_territory: switches_.territory = !switches_.territory; break;
    case KeyAction::new_map: return show_form(new_map_form(replacement()));
    case KeyAction::open_map: return show_form(open_form(data_dir, replacement()));
    case KeyAction::save_map: return save([] {});
    case KeyAction::save_map_as: return save_as([] {});
    case KeyAction::generate_map: return show_form(generate_form());
    case KeyAction::map_properties: return show_form(properties_form(document_.map()));
    case KeyAction::play_test: return attempt([&] { cover_with(play_test(*shell_, document_.map())); });
    case KeyAction::toggle_menu: return shell_->show_settings();
    default: break;
  }
}

void EditorScene::run_errand(const Errand& errand) {
  const auto* drawn = std::get_if<AreaDrawn>(&errand);
  if (form_) {
    if (drawn != nullptr && form_->wants_area()) form_->take_area(drawn->area);
  } else if (drawn != nullptr) {
    show_form(std::make_unique<TriggerForm>(std::optional{drawn->area}));
  } else {
    inspect(std::get<Thing>(errand));
  }
}

void EditorScene::grant(const Wish& wish) {
  const auto open_to_lan = [this](const OpenToLan& opening) {
    PeerOptions peer = shell_->peer();
    peer.password = opening.password;
    share(std::make_unique<Collaboration>(Host{}, peer, document_.map()));
  };
  attempt([&] {
    std::visit(Overloaded{[this](const Thing& thing) { inspect(thing); },
                          [this](AddTrigger) { show_form(std::make_unique<TriggerForm>(std::nullopt)); }, open_to_lan,
                          [this](LeaveLan) { share(nullptr); },
                          [this](HostMatch) { cover_with(host_match(*shell_, document_.map())); }},
               wish);
  });
}

void EditorScene::inspect(const Thing& thing) {
  const sim::Map& map = document_.map();
  if (thing.kind == Thing::Kind::object && thing.index < map.objects.size())
    show_form(object_form(map.objects[thing.index]));
  if (thing.kind == Thing::Kind::trigger && thing.index < map.triggers.size())
    show_form(std::make_unique<TriggerForm>(map.triggers[thing.index]));
}

void EditorScene::follow_lan() {
  if (!collaboration_) return together_.reset();
  collaboration_->exchange(document_, bench_.pointed_tile());
  const std::optional<CollaborationView> before = std::exchange(together_, collaboration_->view());
  const auto tell_of_those_only_in = [&](const CollaborationView& view, const CollaborationView& other, bool came) {
    for (const Coauthor& author : view.authors) {
      if (author.id != view.self && !std::ranges::contains(other.authors, author.id, &Coauthor::id))
        tell(came ? tr("editor.came", coauthor_name(author)) : tr("editor.went", coauthor_name(author)));
    }
  };
  if (before) tell_of_those_only_in(*together_, *before, true);
  if (before) tell_of_those_only_in(*before, *together_, false);
  if (together_->room.phase != RoomPhase::closed) return;
  shell_->report_problem(tr("editor.alone_again", farewell_text(together_->room)));
  share(nullptr);
}

void EditorScene::follow_document(float seconds) {
  const TileRect bounds = document_.map().bounds();
  for (const TileRect& area : document_.take_changed_areas()) renderer_.refresh(area);
  if (std::exchange(framed_, bounds) != bounds) {
    camera_ = camera_over(bounds, *shell_);
    territory_.reset();
  }
  if (!sim::fits(bench_.tools.symmetry, bounds)) bench_.tools.symmetry = sim::Symmetry::half_turn;
  if (checker_.follow(document_, seconds)) {
    const render::Image& picture = checker_.report().territory;
    territory_.emplace(render::Texel::colour, picture.size, picture.pixels.data());
  }
  if (const std::optional<std::string> failure = draft_.follow(document_, file_, seconds))
    shell_->report_problem(tr("editor.no_drafts", *failure));
}

void EditorScene::show_interface() {
  const Context now = context();
  if (switches_.panels && !(form_ && form_->wants_area())) {
    const std::string title = map_name(document_.map()) + (document_.is_modified() ? " *" : "");
    if (show_top_bar(now, title, beneath_ == Beneath::match ? tr("editor.to_match") : tr("editor.close")))
      settle_up([this] { leaves_ = true; });
    show_tool_panel(now);
    show_status_line(now, seconds_shown_ < notice_until_ ? notice_ : "");
    if (const std::optional<Wish> wish = side_panel_.show(now)) grant(*wish);
  }
  if (shell_->shows_dialog()) return;
  if (form_ && form_->show(now) == Next::leave && !next_form_) show_form(nullptr);
  if (!form_ && take_cancel_key() && !bench_.back_out()) switches_.panels = true;
}

void EditorScene::tell(std::string notice) {
  notice_ = std::move(notice);
  notice_until_ = seconds_shown_ + notice_seconds;
}

void EditorScene::attempt(const std::function<void()>& act) {
  try {
    act();
  } catch (const std::exception& error) {
    shell_->report_problem(error.what());
  }
}

void EditorScene::cover_with(std::unique_ptr<Scene> scene) {
  draft_.catch_up(document_, file_);
  // The keys that are held now will be let go elsewhere.
  camera_controls_.handle(FocusGained{}, camera_);
  shell_->open(std::move(scene));
}

}  // namespace muster::app::editor
