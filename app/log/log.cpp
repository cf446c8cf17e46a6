#include "app/log/log.hpp"

#include <fmt/chrono.h>
#include <spdlog/logger.h>
#include <spdlog/sinks/ringbuffer_sink.h>
#include <spdlog/sinks/rotating_file_sink.h>

#include "app/files/files.hpp"

namespace muster::app {
namespace {

constexpr std::size_t remembered_log_lines = 300;

class KeptLog final : public Log {
 public:
  explicit KeptLog(const std::filesystem::path& data_dir) {
    logger_.flush_on(spdlog::level::info);
    if (data_dir.empty()) return;
    try {
      logger_.sinks().push_back(
          std::make_shared<spdlog::sinks::rotating_file_sink_mt>((data_dir / "muster.log").string(), mebibyte, 1));
    } catch (const spdlog::spdlog_ex& error) {
      logger_.warn("{}", error.what());
    }
  }

  void write(Severity severity, std::string_view text) override {
    logger_.log(severity == Severity::warning ? spdlog::level::warn : spdlog::level::info, "{}", text);
  }

  std::vector<LogLine> recent() const override {
    std::vector<LogLine> lines;
    for (const spdlog::details::log_msg_buffer& message : memory_->last_raw()) {
      lines.push_back({message.level == spdlog::level::warn ? Severity::warning : Severity::info,
                       fmt::format("{:%T}", fmt::localtime(spdlog::log_clock::to_time_t(message.time))),
                       {message.payload.begin(), message.payload.end()}});
    }
    return lines;
  }

 private:
  std::shared_ptr<spdlog::sinks::ringbuffer_sink_mt> memory_ =
      std::make_shared<spdlog::sinks::ringbuffer_sink_mt>(remembered_log_lines);
  spdlog::logger logger_{"", memory_};
};

}  // namespace

std::unique_ptr<Log> open_log(const std::filesystem::path& data_dir) { return std::make_unique<KeptLog>(data_dir); }

}  // namespace muster::app
