#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace muster::app {

enum class Severity : std::uint8_t { info, warning };

struct LogLine {
  Severity severity = Severity::info;
  /// As hours, minutes and seconds.
  std::string time;
  std::string text;
};

/// Where the program notes what happens. This one keeps nothing.
class Log {
 public:
  virtual ~Log() = default;

  void info(std::string_view text) { write(Severity::info, text); }
  void warn(std::string_view text) { write(Severity::warning, text); }
  virtual void write(Severity /*severity*/, std::string_view /*text*/) {}
  /// The last few hundred, oldest first.
  virtual std::vector<LogLine> recent() const { return {}; }
};

/// A log that also writes to a file of bounded size in `data_dir`, unless that is empty. Any thread may call it.
std::unique_ptr<Log> open_log(const std::filesystem::path& data_dir);

}  // namespace muster::app
