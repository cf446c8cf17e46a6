#pragma once

#include "app/editor/ui/map_forms.hpp"

namespace muster::app::editor {

/// Browses the recent maps, the player's own, those that ship and any folder.
std::unique_ptr<Form> open_form(const std::filesystem::path& data_dir, TakeMap take);

/// Asks where to save or export a map, which so far has `file`, if any. `save` may throw, and the form then says why.
std::unique_ptr<Form> save_form(const std::filesystem::path& data_dir, const std::filesystem::path& file,
                                const std::string& name, std::function<void(const std::filesystem::path&)> save);

}  // namespace muster::app::editor
