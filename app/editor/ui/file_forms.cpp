#include "app/editor/ui/file_forms.hpp"

#include "app/editor/ui/controls.hpp"
#include "app/files/content.hpp"
#include "app/files/data_folder.hpp"
#include "app/hud/map_picture.hpp"
#include "app/hud/words.hpp"
#include "app/text/folding.hpp"
#include "sim/data/error.hpp"

namespace muster::app::editor {
namespace {

namespace fs = std::filesystem;

/// A list of maps and folders, beside a picture of the map that is chosen.
class MapList {
 public:
  void list_folder(const fs::path& folder) {
    reset();
    folder_ = folder;
    typed_folder_ = utf8_of(folder);
    std::error_code unknown;
    for (fs::directory_iterator file{folder, unknown}; file != fs::directory_iterator{}; file.increment(unknown)) {
      const std::string name = utf8_of(file->path().filename());
      const bool is_folder = file->is_directory(unknown);
      const std::string extension = utf8_of(file->path().extension());
      if (name.starts_with('.') || !(is_folder || folded(extension) == ".toml" || folded(extension) == ".map"))
        continue;
      entries_.push_back(
          {file->path().string(), is_folder ? name + '/' : map_file_title(file->path()) + extension, "", is_folder});
    }
    std::ranges::sort(entries_, {}, [](const Entry& entry) { return std::pair{!entry.is_folder, folded(entry.name)}; });
  }

  void list_recent(const fs::path& data_dir) {
    reset();
    for (const fs::path& file : recent_maps(data_dir))
      entries_.push_back({file.string(), utf8_of(file.filename()), utf8_of(file.parent_path().filename())});
    if (!entries_.empty()) choose(0);
  }

  void list_shipped() {
    reset();
    for (const auto& [id, map] : shipped_maps())
      entries_.push_back({id, map_name(*map), tr("editor.for_seats", map->starts.size())});
    choose(0);
  }

  /// Returns how a map was clicked.
  Table::Click show(float height) {
    const float side = height - scaled(84);
    ImGui::BeginChild("list", {rest_of_line() - side - scaled(16), height});
    if (folder_) show_folder_line();
    const Table::Click click = show_rows();
    ImGui::EndChild();
    ImGui::SameLine(0, scaled(16));
    ImGui::BeginChild("preview", {side, height});
    if (shown_) {
      picture_.show(shown_, side - ImGui::GetStyle().ScrollbarSize);
      label(map_title(*shown_) + "  " + tr("editor.size", shown_->width, shown_->height));
      paragraph(map_description(*shown_), theme::quiet);
    }
    paragraph(error_, render::colours::bad);
    ImGui::EndChild();
    return click;
  }

  const std::optional<fs::path>& folder() const { return folder_; }
  const std::optional<OpenedMap>& chosen() const { return chosen_; }
  fs::path chosen_path() const { return entries_[*row_].source; }
  bool empty() const { return entries_.empty(); }

 private:
  struct Entry {
    /// What `open_map` takes.
    std::string source;
    std::string name;
    std::string detail;
    bool is_folder = false;
  };

  void reset() {
    entries_.clear();
    folder_.reset();
    forget_choice();
  }

  void forget_choice() {
    row_.reset();
    chosen_.reset();
    shown_.reset();
    error_.clear();
  }

  void choose(std::size_t row) {
    if (row_ == row) return;
    forget_choice();
    row_ = row;
    try {
      chosen_ = open_map(entries_[row].source);
      shown_ = std::make_shared<const sim::Map>(chosen_->map);
    } catch (const sim::DataError& error) {
      error_ = error.what();
    }
  }

  void show_folder_line() {
    if (button(tr("editor.up"))) list_folder((*folder_ / "").parent_path().parent_path());
    ImGui::SameLine();
    if (std::string typed = typed_folder_;
        text_field("folder", typed, {.max_bytes = 1000, .keeps_enter = true}) == Edit::changed)
      list_folder(path_of(typed));
  }

  Table::Click show_rows() {
    Table::Click click = Table::Click::none;
    std::optional<fs::path> entered;
    {
      Table table{"maps", {{}, {"", scaled(120)}}, ImGui::GetContentRegionAvail().y};
      for (std::size_t row = 0; row < entries_.size(); ++row) {
        const Entry& entry = entries_[row];
        const Table::Click here = table.selectable_row(row == row_);
        if (here == Table::Click::once && entry.is_folder) entered = entry.source;
        if (here != Table::Click::none && !entry.is_folder) {
          choose(row);
          click = here;
        }
        table.cell(entry.name, entry.is_folder ? theme::accent : theme::text);
        table.cell(entry.detail, theme::quiet);
      }
      if (entries_.empty()) {
        table.row();
        table.cell(tr("editor.no_maps"), theme::quiet);
      }
    }
    if (entered) list_folder(*entered);
    return click;
  }

  std::optional<fs::path> folder_;
  std::string typed_folder_;
  std::vector<Entry> entries_;
  std::optional<std::size_t> row_;
  std::optional<OpenedMap> chosen_;
  std::shared_ptr<const sim::Map> shown_;
  std::string error_;
  MapPicture picture_;
};

class OpenForm : public Form {
 public:
  OpenForm(fs::path data_dir, TakeMap take) : data_dir_(std::move(data_dir)), take_(std::move(take)) {
    for (list(); list_.empty(); list()) ++place_;
  }

  Next show(const Context& /*context*/) override {
    const Dialog dialog{"open map", tr("action.open_map"), scaled(960, 600)};
    if (choice(std::array{tr("editor.recent"), tr("editor.own_maps"), tr("editor.shipped")}, place_)) list();
    const bool hurried = list_.show(room_above_footer()) == Table::Click::twice;
    const Answer answer = footer(tr("editor.open"), list_.chosen().has_value());
    if (!list_.chosen() || (answer != Answer::accept && !hurried))
      return answer == Answer::back ? Next::leave : Next::stay;
    if (place_ != shipped) note_recent_map(data_dir_, absolute(list_.chosen_path()));
    take_(*list_.chosen());
    return Next::leave;
  }

 private:
  static constexpr int recent = 0;
  static constexpr int shipped = 2;

  void list() {
    if (place_ == recent) return list_.list_recent(data_dir_);
    place_ == shipped ? list_.list_shipped() : list_.list_folder(maps_folder(data_dir_));
  }

  fs::path data_dir_;
  TakeMap take_;
  int place_ = recent;
  MapList list_;
};

class SaveForm : public Form {
 public:
  SaveForm(const fs::path& folder, std::string name, std::function<void(const fs::path&)> save)
      : name_(std::move(name)), save_(std::move(save)) {
    list_.list_folder(folder);
  }

  Next show(const Context& /*context*/) override {
    if (asks_to_replace_) {
      const Answer answer = confirm(tr("editor.replace_question", utf8_of(file().filename())), tr("editor.replace"));
      asks_to_replace_ = answer == Answer::none;
      return answer == Answer::accept ? save() : Next::stay;
    }
    const Dialog dialog{"save map", tr("action.save_map_as"), scaled(960, 620)};
    field(tr("editor.file_name"));
    text_field("name", name_, {.max_bytes = max_save_name_bytes, .focus = std::exchange(focuses_, false)});
    field(tr("editor.format"));
    choice(std::array{tr("editor.as_map"), tr("editor.as_moving_ai"), tr("editor.as_picture")}, format_);
    if (list_.show(room_above_footer() - ImGui::GetTextLineHeightWithSpacing()) != Table::Click::none)
      name_ = file_title(list_.chosen_path());
    label(error_, render::colours::bad);
    const Answer answer = footer(format_ == 0 ? tr("editor.save") : tr("editor.export"), !name_.empty());
    if (answer != Answer::accept) return answer == Answer::back ? Next::leave : Next::stay;
    std::error_code unknown;
    asks_to_replace_ = exists(file(), unknown);
    return asks_to_replace_ ? Next::stay : save();
  }

 private:
  fs::path file() const { return file_for(*list_.folder(), name_, std::array{".toml", ".map", ".png"}[format_]); }

  Next save() {
    try {
      save_(absolute(file()));
      return Next::leave;
    } catch (const sim::DataError& error) {
      error_ = error.what();
      return Next::stay;
    }
  }

  std::string name_;
  std::function<void(const fs::path&)> save_;
  int format_ = 0;
  MapList list_;
  std::string error_;
  bool focuses_ = true;
  bool asks_to_replace_ = false;
};

}  // namespace

std::unique_ptr<Form> open_form(const fs::path& data_dir, TakeMap take) {
  return std::make_unique<OpenForm>(data_dir, std::move(take));
}

std::unique_ptr<Form> save_form(const fs::path& data_dir, const fs::path& file, const std::string& name,
                                std::function<void(const fs::path&)> save) {
  return std::make_unique<SaveForm>(file.empty() ? maps_folder(data_dir) : file.parent_path(),
                                    file.empty() ? name : file_title(file), std::move(save));
}

}  // namespace muster::app::editor
