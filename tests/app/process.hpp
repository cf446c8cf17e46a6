#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

namespace muster::app::test {

/// A new folder that is removed with all that it holds.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

/// Polls `done`, and returns false if it does not come true within a minute.
bool eventually(const std::function<bool()>& done);

/// The real program, confined to loopback and with a data folder of its own. It is killed if it outlives this.
class Process {
 public:
  explicit Process(std::vector<std::string> arguments);
  /// Any program on the path, with nothing added to its arguments.
  Process(const std::string& program, std::vector<std::string> arguments);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// The exit status, or minus the signal that ended it.
  int wait();
  void signal(int number) const;
  pid_t id() const { return id_; }

  /// So far.
  std::string out() const;
  std::string err() const;
  /// The last line of `out`.
  nlohmann::json json() const;

 private:
  void spawn(std::vector<std::string> arguments);

  TempFolder folder_;
  pid_t id_ = 0;
  std::optional<int> status_;
};

}  // namespace muster::app::test
