#pragma once

#include <string>
#include <string_view>

namespace muster::net {

/// What is safe to show of a stranger's text: valid UTF-8 without control or direction characters, cut after a whole
/// character to at most `max_bytes`.
std::string plain_text(std::string_view text, std::size_t max_bytes);

}  // namespace muster::net
