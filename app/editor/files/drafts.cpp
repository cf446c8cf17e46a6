#include "app/editor/files/drafts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "app/files/files.hpp"
#include "app/replay/task.hpp"
#include "sim/data/toml_value.hpp"

namespace muster::app::editor {
namespace {

/// A draft is a map whose first line is this comment.
constexpr std::string_view origin_prefix = "# Unsaved work on ";

std::filesystem::path drafts_folder(const std::filesystem::path& data_dir) {
  return editor_folder(data_dir) / "drafts";
}

}  // namespace

Draft::Draft(const std::filesystem::path& data_dir, std::filesystem::path recovered) : path_(std::move(recovered)) {
  if (path_.empty() && !data_dir.empty())
    path_ = drafts_folder(data_dir) / fmt::format("{:08x}.toml", std::random_device{}());
}

std::optional<std::string> Draft::follow(const Document& document, const std::filesystem::path& file, float seconds) {
  waited_ += seconds;
  try {
    if (is_done(writing_)) writing_.get();
  } catch (const sim::DataError& error) {
    written_revision_ = 0;
    if (!std::exchange(failed_, true)) return error.what();
  }
  if (waited_ >= seconds_between_drafts && !writing_.valid()) catch_up(document, file);
  return std::nullopt;
}

void Draft::catch_up(const Document& document, const std::filesystem::path& file) {
  waited_ = 0;
  if (!document.is_modified()) return discard();
  // Another editor may have taken the file for one that was left behind.
  std::error_code unknown;
  if (path_.empty() || (written_revision_ == document.revision() && exists(path_, unknown))) return;
  written_revision_ = document.revision();
  if (writing_.valid()) writing_.wait();
  writing_ = std::async(std::launch::async, [path = path_, origin = utf8_of(file), map = document.map()] {
    write_file_atomically(
        path, fmt::format("{}{}\n{}", origin_prefix, origin.contains('\n') ? "" : origin, sim::write_map(map)));
  });
}

void Draft::discard() {
  if (writing_.valid()) writing_.wait();
  written_revision_ = 0;
  std::error_code missing;
  remove(path_, missing);
}

std::vector<std::filesystem::path> left_drafts(const std::filesystem::path& data_dir) {
  std::vector<std::filesystem::path> drafts;
  std::error_code unknown;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(drafts_folder(data_dir), unknown)) {
    if (file.extension() == ".toml") drafts.push_back(file);
  }
  std::ranges::sort(drafts, std::greater{}, [&](const auto& file) { return last_write_time(file, unknown); });
  return drafts;
}

OpenedMap recover(const std::filesystem::path& draft) {
  std::string text = read_file(draft, {sim::max_toml_size});
  std::string origin;
  if (const std::size_t end = text.find('\n'); text.starts_with(origin_prefix) && end != std::string::npos) {
    origin = text.substr(origin_prefix.size(), end - origin_prefix.size());
    text.erase(0, end);
  }
  return {sim::parse_map(text, draft.string()), path_of(origin), draft};
}

}  // namespace muster::app::editor
