#pragma once

#include <functional>

#include "app/editor/files/shelf.hpp"
#include "app/editor/ui/context.hpp"

// The editor's smaller dialogs.
namespace muster::app::editor {

using TakeMap = std::function<void(OpenedMap)>;

std::unique_ptr<Form> new_map_form(TakeMap take);
/// The name, the author, the description and the size.
std::unique_ptr<Form> properties_form(const sim::Map& map);
std::unique_ptr<Form> generate_form();
/// Its owner, its ore and its name.
std::unique_ptr<Form> object_form(const sim::MapObject& object);

/// Asks whether to `save` the work or `give_up` on it.
std::unique_ptr<Form> unsaved_form(std::function<void()> save, std::function<void()> give_up);
/// Offers a draft that a crash left behind.
std::unique_ptr<Form> recovery_form(OpenedMap draft, TakeMap take);

}  // namespace muster::app::editor
