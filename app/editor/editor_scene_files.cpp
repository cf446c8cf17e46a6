// How the editor saves its map, and makes sure that no work is lost unasked.

#include "app/editor/editor_scene.hpp"
#include "app/editor/ui/file_forms.hpp"
#include "app/files/content.hpp"
#include "app/hud/words.hpp"

namespace muster::app::editor {

bool EditorScene::objects_to_closing() {
  draft_.catch_up(document_, file_);
  if (document_.is_modified()) settle_up([this] { shell_->quit(); });
  return document_.is_modified();
}

void EditorScene::offer_recovery() {
  const std::vector<std::filesystem::path> drafts = left_drafts(shell_->peer().data_dir);
  if (!drafts.empty()) attempt([&] { show_form(recovery_form(recover(drafts.front()), replacement())); });
}

void EditorScene::settle_up(const std::function<void()>& then) {
  const auto give_up = [this, then] {
    draft_.discard();
    then();
  };
  document_.is_modified() ? show_form(unsaved_form([this, then] { save(then); }, give_up)) : give_up();
}

void EditorScene::save(const std::function<void()>& then) {
  if (file_.empty()) return save_as(then);
  attempt([&] {
    write(file_);
    then();
  });
}

void EditorScene::save_as(const std::function<void()>& then) {
  const auto save_to = [this, then](const std::filesystem::path& file) {
    if (file.extension() != ".toml") {
      save_map(document_.map(), file);
      return tell(tr("editor.exported", utf8_of(file)));
    }
    // Or the lobby would list it under a name that says nothing.
    if (Titles titles = Titles::of(document_.map()); titles.name == tr("editor.untitled")) {
      titles.name = utf8_of(file.stem());
      document_.edit({.titles = titles}, tr("editor.renamed"));
    }
    write(file);
    then();
  };
  show_form(save_form(shell_->peer().data_dir, file_, map_name(document_.map()), save_to));
}

void EditorScene::write(const std::filesystem::path& file) {
  save_map(document_.map(), file);
  file_ = file;
  document_.mark_saved();
  draft_.discard();
  note_recent_map(shell_->peer().data_dir, file);
  tell(tr("editor.saved", utf8_of(file)));
}

TakeMap EditorScene::replacement() {
  return [this](OpenedMap opened) {
    settle_up([this, next = std::move(opened)] {
      shell_->open(std::make_unique<EditorScene>(*shell_, next, beneath_, bench_.tools));
      leaves_ = true;
    });
  };
}

}  // namespace muster::app::editor
