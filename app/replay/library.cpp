#include "app/replay/library.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "app/files/data_folder.hpp"
#include "app/files/saves.hpp"
#include "sim/record/snapshot.hpp"
#include "sim/state/audit.hpp"

namespace muster::app {
namespace {

std::vector<ShelvedFile> list_shelf(const std::filesystem::path& folder, std::string_view extension) {
  std::vector<ShelvedFile> files;
  // A folder that is not there yet is empty.
  std::error_code unreadable;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, unreadable)) {
    if (entry.path().extension() == extension && entry.is_regular_file(unreadable))
      files.push_back({entry.path(), entry.last_write_time(unreadable)});
  }
  std::ranges::sort(files, std::greater{}, [](const ShelvedFile& file) { return std::tie(file.written, file.path); });
  return files;
}

Synopsis read_synopsis(const std::filesystem::path& file) {
  const sim::Replay replay = load_replay(file);
  const sim::World world{sim::load_snapshot(replay.keyframes.back().snapshot), replay.setup};
  sim::audit(world);
  return {standing_of(replay.setup, world), replay.seat, replay.last_tick(), replay.recorded_by};
}

}  // namespace

Standing standing_of(std::shared_ptr<const sim::Setup> setup, const sim::State& state) {
  return {std::move(setup), state.globals.tick[0], state.seats};
}

Library::Library(const std::filesystem::path& data_dir, Shelf shelf)
    : files_(shelf == Shelf::saves ? list_shelf(saves_folder(data_dir), save_extension)
                                   : list_shelf(replays_folder(data_dir), replay_extension)),
      reader_(std::bind_front(&Library::read_all, this), files_) {}

void Library::catch_up(std::vector<ShelvedFile>& files) {
  const std::scoped_lock lock(mutex_);
  if (std::exchange(changed_, false)) files = files_;
}

void Library::remove(const std::filesystem::path& file) {
  std::filesystem::remove(file);
  const std::scoped_lock lock(mutex_);
  std::erase_if(files_, [&](const ShelvedFile& listed) { return listed.path == file; });
  changed_ = true;
}

void Library::read_all(const std::stop_token& stop, std::vector<ShelvedFile> unread) {
  for (ShelvedFile& file : unread) {
    if (stop.stop_requested()) return;
    try {
      file.synopsis = std::make_shared<const Synopsis>(read_synopsis(file.path));
    } catch (const std::exception& error) {
      file.fault = error.what();
    }
    const std::scoped_lock lock(mutex_);
    if (const auto listed = std::ranges::find(files_, file.path, &ShelvedFile::path); listed != files_.end())
      *listed = std::move(file);
    changed_ = true;
  }
}

}  // namespace muster::app
