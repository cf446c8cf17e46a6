#include "app/cli/edit_command.hpp"

#include "app/editor/files/shelf.hpp"
#include "app/scenes/window.hpp"

namespace muster::app {

ExitStatus edit_map(const EditOptions& options, const GlobalOptions& global) {
  const PeerOptions peer{.name = options.name, .data_dir = global.data_dir, .network_interface = global.interface_name};
  if (options.join.empty()) {
    run_editor(options.map.empty() ? std::nullopt : std::optional{editor::open_map(options.map)}, peer);
  } else {
    run_shared_editor(options.join, peer);
  }
  return ExitStatus::success;
}

}  // namespace muster::app
