#pragma once

#include "app/editor/files/drafts.hpp"
#include "app/editor/ui/map_forms.hpp"
#include "app/editor/ui/side_panel.hpp"
#include "app/input/camera_controls.hpp"

namespace muster::app::editor {

enum class Beneath : u8 { menu, match };

/// The map editor on one map: joins the document, the tools, the checks, the LAN, the renderer and the panels.
class EditorScene : public Scene {
 public:
  EditorScene(Shell& shell, OpenedMap opened, Beneath beneath = Beneath::menu, Toolbox tools = {});

  Next show(const FrameInput& input) override;
  KeyScope key_scope() const override { return KeyScope::editor; }
  bool objects_to_closing() override;

  void offer_recovery();
  /// Null stops the sharing. Otherwise `collaboration` has this map, and `news` is what it has had since.
  void share(std::unique_ptr<Collaboration> collaboration, RoomNews news = {});

  /// For this frame.
  Context context();

 private:
  void handle(const InputEvent& event);
  void handle_pointer(const InputEvent& event);
  void handle_key(KeyAction action);
  void run_errand(const Errand& errand);
  void grant(const Wish& wish);
  void inspect(const Thing& thing);

  void follow_lan();
  void follow_document(float seconds);
  void show_interface();
  void show_form(std::unique_ptr<Form> form) { next_form_ = std::move(form); }
  void tell(std::string notice);
  /// Calls `act`, and shows what it throws.
  void attempt(const std::function<void()>& act);

  /// Calls `then` once the work is saved or given up, if it ever is.
  void settle_up(const std::function<void()>& then);
  void save(const std::function<void()>& then);
  void save_as(const std::function<void()>& then);
  void write(const std::filesystem::path& file);
  /// Puts an editor on that map in this one's place.
  TakeMap replacement();
  void cover_with(std::unique_ptr<Scene> scene);

  Shell* shell_;
  Beneath beneath_;
  std::shared_ptr<const sim::Rules> rules_;
  Document document_;
  std::filesystem::path file_;
  Draft draft_;
  Workbench bench_;
  Checker checker_{rules_};
  std::unique_ptr<Collaboration> collaboration_;
  std::optional<CollaborationView> together_;

  render::MapRenderer renderer_;
  std::optional<render::Texture> territory_;
  TileRect framed_;
  render::Camera camera_;
  CameraControls camera_controls_;
  /// On the screen.
  std::optional<Point> pointer_;
  /// While the right button is held: how far it has been dragged, in points.
  std::optional<float> right_drag_;
  float seconds_shown_ = 0;
  render::Sprites marks_;

  Switches switches_;
  SidePanel side_panel_;
  std::unique_ptr<Form> form_;
  /// Takes its place in the next frame, since this one's widgets may point at its textures.
  std::optional<std::unique_ptr<Form>> next_form_;
  std::string notice_;
  float notice_until_ = 0;
  bool leaves_ = false;
};

}  // namespace muster::app::editor
