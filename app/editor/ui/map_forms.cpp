#include "app/editor/ui/map_forms.hpp"

#include "app/editor/ui/controls.hpp"
#include "app/hud/map_picture.hpp"
#include "app/hud/words.hpp"
#include "app/lan/map_forge.hpp"
#include "sim/data/map_faults.hpp"
#include "sim/data/toml_value.hpp"

namespace muster::app::editor {
namespace {

constexpr i32 least_side = 16;

Next next_after(Answer answer) { return answer == Answer::none ? Next::stay : Next::leave; }

void show_size_fields(Tile& size) {
  field(tr("lobby.size"));
  ImGui::SetNextItemWidth(share_of_line(2) - scaled(10));
  number_field("width", size.x, least_side, sim::max_map_side);
  hint(tr("editor.side_limits", least_side, sim::max_map_side));
  ImGui::SameLine();
  label("×");
  ImGui::SameLine();
  number_field("height", size.y, least_side, sim::max_map_side);
  hint(tr("editor.side_limits", least_side, sim::max_map_side));
}

class NewMapForm : public Form {
 public:
  explicit NewMapForm(TakeMap take) : take_(std::move(take)) {}

  Next show(const Context& context) override {
    const Dialog dialog{"new map", tr("action.new_map"), scaled(620, 0)};
    field(tr("editor.name"));
    text_field("name", name_, {tr("editor.untitled"), sim::max_title_length});
    show_size_fields(size_);
    field("");
    const float width = share_of_line(4);
    for (const auto& [seats, side] : {std::pair{2, 160}, {4, 208}, {8, 320}, {16, 512}}) {
      if (seats > 2) ImGui::SameLine();
      if (button(tr("editor.for_seats", seats), size_ == Tile{side, side} ? Tone::chosen : Tone::plain, {width, 0}))
        size_ = {side, side};
    }
    field(tr("editor.ground"));
    const float side = share_of_line(sim::terrain_kinds);
    for (i32 index = 0; index < sim::terrain_kinds; ++index) {
      const auto kind = static_cast<sim::Terrain>(index);
      if (index > 0) ImGui::SameLine();
      if (icon_button(index, side, {.picture = context.renderer.swatch(kind), .inset = 0.08F, .lit = kind == ground_}))
        ground_ = kind;
      hint(action_title(action_of(kind)));
    }
    const Answer answer = footer(tr("editor.create"));
    if (answer != Answer::accept) return next_after(answer);
    OpenedMap opened{blank_map(size_.x, size_.y, ground_)};
    opened.map.name = name_.empty() ? tr("editor.untitled") : name_;
    opened.map.author = context.shell.peer().name;
    take_(std::move(opened));
    return Next::leave;
  }

 private:
  TakeMap take_;
  std::string name_;
  Tile size_{208, 208};
  sim::Terrain ground_ = sim::Terrain::grass;
};

class PropertiesForm : public Form {
 public:
  explicit PropertiesForm(const sim::Map& map) : titles_(Titles::of(map)), size_{map.width, map.height} {}

  Next show(const Context& context) override {
    const Dialog dialog{"properties", tr("action.map_properties"), scaled(760, 0)};
    field(tr("editor.name"));
    text_field("name", titles_.name, {.max_bytes = sim::max_title_length});
    field(tr("editor.author"));
    text_field("author", titles_.author, {tr("editor.optional"), sim::max_title_length});
    field(tr("editor.description"));
    text_field("description", titles_.description, {tr("editor.optional"), sim::max_description_length});
    gap();
    show_size_fields(size_);
    const sim::Map& map = context.map();
    const Tile growth = size_ - Tile{map.width, map.height};
    show_anchors(growth != Tile{});
    const Answer answer = footer(tr("editor.apply"), !titles_.name.empty());
    if (answer != Answer::accept) return next_after(answer);
    context.document.edit({.titles = titles_}, tr("editor.renamed"));
    if (growth == Tile{}) return Next::leave;
    const Tile corner{-growth.x * anchor_.x / 2, -growth.y * anchor_.y / 2};
    const sim::Map resized = cropped(map, context.rules, shifted({0, 0, size_.x, size_.y}, corner));
    context.document.edit({.whole = std::make_shared<const sim::Map>(resized)}, tr("editor.resized", size_.x, size_.y));
    return Next::leave;
  }

 private:
  void show_anchors(bool resizes) {
    const EnabledIf enabled{resizes};
    field(tr("editor.anchor"));
    ImGui::BeginGroup();
    TileRect::square({}, 3).for_each([&](Tile place) {
      const IdScope scope{place.y * 3 + place.x};
      if (place.x > 0) ImGui::SameLine();
      if (button("", place == anchor_ ? Tone::primary : Tone::plain, scaled(26, 26))) anchor_ = place;
    });
    ImGui::EndGroup();
    ImGui::SameLine(0, scaled(16));
    paragraph(tr("editor.anchor_help"), theme::quiet);
  }

  Titles titles_;
  Tile size_;
  /// In halves of the map.
  Tile anchor_{1, 1};
};

class GenerateForm : public Form {
 public:
  Next show(const Context& context) override {
    const Dialog dialog{"generate", tr("action.generate_map"), scaled(900, 520)};
    const float side = room_above_footer();
    ImGui::BeginChild("recipe", {rest_of_line() - side - scaled(16), side});
    forge_.show_form();
    gap();
    paragraph(tr("editor.generate_help"), theme::quiet);
    ImGui::EndChild();
    ImGui::SameLine(0, scaled(16));
    const std::shared_ptr<const sim::Map> map = forge_.map();
    if (forge_.last_map()) {
      const EnabledIf enabled{map != nullptr};
      picture_.show(forge_.last_map(), side);
    } else {
      ImGui::NewLine();
    }
    const Answer answer = footer(tr("lobby.use_map"), map != nullptr);
    if (answer != Answer::accept) return next_after(answer);
    context.document.edit({.whole = map}, tr("action.generate_map"));
    context.bench.tools.symmetry = sim::symmetry_of(*map, context.rules);
    context.camera.frame(render::to_rect(map->bounds()));
    return Next::leave;
  }

 private:
  MapForge forge_{4};
  MapPicture picture_;
};

class ObjectForm : public Form {
 public:
  explicit ObjectForm(const sim::MapObject& object) : original_(object), object_(object) {}

  Next show(const Context& context) override {
    const std::vector<sim::MapObject>& objects = context.map().objects;
    const auto found = std::ranges::find(objects, original_);
    // Someone else has changed it.
    if (found == objects.end()) return Next::leave;
    const Dialog dialog{"object", display_name(object_.type), scaled(520, 0)};
    const std::optional<sim::TypeId> type = context.rules.find_type(object_.type);
    const sim::Category category = type ? context.rules.types[*type].category : sim::Category::prop;
    if (category == sim::Category::deposit) {
      field(tr("editor.amount"));
      ore_combo(object_.ore, context.rules);
    } else if (category == sim::Category::unit || category == sim::Category::building) {
      field(tr("editor.owner"));
      owner_combo(object_.seat);
    }
    field(tr("editor.name"));
    text_field("name", object_.name, {tr("editor.name_for_triggers"), sim::max_name_length});
    if (refused_)
      paragraph(object_.name.empty() ? tr("editor.name_needed") : tr("editor.name_taken"), render::colours::bad);
    const Answer answer = footer(tr("editor.apply"));
    if (answer != Answer::accept) return next_after(answer);
    Sketch sketch = context.bench.new_sketch();
    sketch.change_object(static_cast<std::size_t>(found - objects.begin()), object_);
    refused_ = !context.document.edit(sketch.patch(), tr("editor.changed", display_name(object_.type)));
    return refused_ ? Next::stay : Next::leave;
  }

 private:
  sim::MapObject original_;
  sim::MapObject object_;
  bool refused_ = false;
};

enum class Decision : u8 { open, later, give_up, go_ahead };

Decision decide(const std::string& later, const std::string& give_up, const std::string& go_ahead) {
  gap();
  const Point size{share_of_line(3), 0};
  Decision decision = button(later, Tone::plain, size) || take_cancel_key() ? Decision::later : Decision::open;
  ImGui::SameLine();
  if (button(give_up, Tone::danger, size)) decision = Decision::give_up;
  ImGui::SameLine();
  return button(go_ahead, Tone::primary, size) ? Decision::go_ahead : decision;
}

class UnsavedForm : public Form {
 public:
  UnsavedForm(std::function<void()> save, std::function<void()> give_up)
      : save_(std::move(save)), give_up_(std::move(give_up)) {}

  Next show(const Context& context) override {
    const Dialog dialog{"unsaved", tr("editor.unsaved", map_name(context.map())), scaled(560, 0)};
    const Decision decision = decide(tr("common.cancel"), tr("editor.discard"), tr("editor.save"));
    if (decision == Decision::give_up) give_up_();
    if (decision == Decision::go_ahead) save_();
    return decision == Decision::open ? Next::stay : Next::leave;
  }

 private:
  std::function<void()> save_;
  std::function<void()> give_up_;
};

class RecoveryForm : public Form {
 public:
  RecoveryForm(OpenedMap draft, TakeMap take)
      : draft_(std::move(draft)), shown_(std::make_shared<const sim::Map>(draft_.map)), take_(std::move(take)) {}

  Next show(const Context& /*context*/) override {
    const Dialog dialog{"recovery", tr("editor.recover_title"), scaled(620, 0)};
    picture_.show(shown_, scaled(220));
    ImGui::SameLine(0, scaled(16));
    paragraph(tr("editor.recover_text", map_name(*shown_)));
    const Decision decision = decide(tr("editor.later"), tr("editor.discard"), tr("editor.recover"));
    if (std::error_code missing; decision == Decision::give_up) remove(draft_.draft, missing);
    if (decision == Decision::go_ahead) take_(std::move(draft_));
    return decision == Decision::open ? Next::stay : Next::leave;
  }

 private:
  OpenedMap draft_;
  std::shared_ptr<const sim::Map> shown_;
  TakeMap take_;
  MapPicture picture_;
};

}  // namespace

std::unique_ptr<Form> new_map_form(TakeMap take) { return std::make_unique<NewMapForm>(std::move(take)); }
std::unique_ptr<Form> properties_form(const sim::Map& map) { return std::make_unique<PropertiesForm>(map); }
std::unique_ptr<Form> generate_form() { return std::make_unique<GenerateForm>(); }
std::unique_ptr<Form> object_form(const sim::MapObject& object) { return std::make_unique<ObjectForm>(object); }

std::unique_ptr<Form> unsaved_form(std::function<void()> save, std::function<void()> give_up) {
  return std::make_unique<UnsavedForm>(std::move(save), std::move(give_up));
}

std::unique_ptr<Form> recovery_form(OpenedMap draft, TakeMap take) {
  return std::make_unique<RecoveryForm>(std::move(draft), std::move(take));
}

}  // namespace muster::app::editor
