#include "app/cli/settings_command.hpp"

#include "app/cli/json.hpp"
#include "app/settings/settings_file.hpp"

namespace muster::app {

ExitStatus print_settings(const SettingsOptions& options, const GlobalOptions& global) {
  if (!options.file.empty() && !std::filesystem::exists(options.file))
    throw CommandError(ExitStatus::bad_input, options.file.string() + ": there is no such file");
  const std::filesystem::path file = options.file.empty() ? settings_path(global.data_dir) : options.file;
  const LoadedSettings loaded = load_settings(file);
  fmt::print("{}", settings_text(loaded.settings));
  for (const std::string& problem : loaded.problems) fmt::print(stderr, "muster: {}\n", problem);
  if (global.json) print_json({{"file", file.string()}, {"problems", loaded.problems}});
  return loaded.problems.empty() ? ExitStatus::success : ExitStatus::bad_input;
}

}  // namespace muster::app
