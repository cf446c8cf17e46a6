#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace muster::architecture {
namespace {

using Names = std::vector<std::string_view>;

/// What the files whose paths begin with `scope` may use. A file obeys every rule whose scope holds it.
struct Rule {
  std::string_view scope;
  /// How includes other than the standard library's must begin. If empty, any will do.
  Names may_include;
  /// How includes must not begin.
  Names never_includes;
  /// Names that the code must not use. One that ends in an underscore stands for all that begin with it.
  Names never_names;
  bool integers_only = false;
  /// A file that the rule leaves alone.
  std::string_view except;
};

const std::vector<Rule>& rules() {
  static const std::vector<Rule> all{
      {.scope = "sim/",
       .may_include = {"sim/", "fmt/core.h", "fmt/format.h", "toml++/", "msgpack", "xxh", "zstd.h", "emmintrin.h",
                       "immintrin.h"},
       .never_includes = {"chrono", "ctime", "filesystem", "fstream", "iostream", "cstdio", "thread", "mutex", "atomic",
                          "future", "condition_variable", "random", "unordered_"},
       .never_names = {"chrono", "clock", "filesystem", "fstream", "ifstream", "ofstream", "fopen", "getenv", "thread",
                       "thread_local", "rand", "jthread", "unordered_", "srand", "random_device", "mt19937",
                       "uniform_"}},
      {.scope = "sim/",
       .never_includes = {"cmath", "numbers"},
       .never_names = {"float", "double", "sqrt"},
       .integers_only = true,
       .except = "sim/data/decimal.hpp"},
      {.scope = "net/protocol/",
       .may_include = {"net/protocol/", "fmt/", "msgpack", "sodium", "xxhash.h"},
       .never_includes = {"thread", "filesystem", "fstream"}},
      {.scope = "net/", .never_includes = {"sim/", "render/", "app/", "SDL", "imgui", "glad/"}},
      {.scope = "render/",
       .may_include = {"render/", "sim/player_view.hpp", "sim/limits.hpp", "sim/math/", "sim/data/",
                       "sim/state/ids.hpp", "sim/state/event.hpp", "fmt/", "glad/", "glm/", "stb"}},
      {.scope = "app/", .never_includes = {"sim/systems/", "tests/"}},
      {.scope = "app/match/", .never_includes = {"SDL", "imgui", "glad/", "render/"}},
  };
  return all;
}

struct Token {
  enum class Kind : std::uint8_t { include, name, number };

  Kind kind;
  std::string_view text;
  std::size_t offset;
};

bool is_digit(char letter) { return std::isdigit(static_cast<unsigned char>(letter)) != 0; }
bool is_in_name(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }

/// The length of the comment or quoted text that `code` begins with, or 0.
std::size_t prose_length(std::string_view code) {
  const auto through = [&](std::string_view end) { return std::min(code.find(end, 2), code.size()) + end.size(); };
  if (code.starts_with("//")) return through("\n");
  if (code.starts_with("/*")) return through("*/");
  if (code.starts_with("R\"(")) return through(")\"");
  if (code[0] != '"' && code[0] != '\'') return 0;
  std::size_t end = 1;
  while (end < code.size() && code[end] != code[0]) end += code[end] == '\\' ? 2 : 1;
  return end + 1;
}

std::vector<Token> tokens_of(std::string_view code) {
  std::vector<Token> tokens;
  for (std::size_t at = 0; at < code.size();) {
    const std::string_view rest = code.substr(at);
    std::size_t length = prose_length(rest);
    const bool number = is_digit(rest[0]) || (rest[0] == '.' && rest.size() > 1 && is_digit(rest[1]));
    if (length == 0 && rest.starts_with("#include")) {
      const std::size_t first = rest.find_first_of("<\"") + 1;
      length = rest.find_first_of(">\"", first) + 1;
      tokens.push_back({Token::Kind::include, rest.substr(first, length - 1 - first), at});
    } else if (length == 0 && (number || is_in_name(rest[0]))) {
      const auto goes_on = [&](char letter) {
        return is_in_name(letter) || (number && (letter == '.' || letter == '\''));
      };
      length = static_cast<std::size_t>(std::ranges::find_if_not(rest, goes_on) - rest.begin());
      tokens.push_back({number ? Token::Kind::number : Token::Kind::name, rest.substr(0, length), at});
    }
    at += std::max<std::size_t>(length, 1);
  }
  return tokens;
}

bool breaks(const Rule& rule, const Token& token) {
  const auto begins_as = [&](const Names& names) {
    return std::ranges::any_of(names, [&](std::string_view name) { return token.text.starts_with(name); });
  };
  if (token.kind == Token::Kind::name) {
    return std::ranges::any_of(rule.never_names, [&](std::string_view name) {
      return token.text == name || (name.ends_with('_') && token.text.starts_with(name));
    });
  }
  if (token.kind == Token::Kind::number) {
    const std::string_view digits = token.text.substr(0, token.text.find('_'));
    return rule.integers_only &&
           digits.find_first_of(digits.starts_with("0x") ? ".pP" : ".eE") != std::string_view::npos;
  }
  const bool standard = token.text.find_first_of("./") == std::string_view::npos;
  return token.text.contains("..") || begins_as(rule.never_includes) ||
         (!standard && !rule.may_include.empty() && !begins_as(rule.may_include));
}

std::vector<std::string> violations_in(std::string_view path, std::string_view code) {
  std::vector<const Rule*> in_force;
  for (const Rule& rule : rules()) {
    if (path.starts_with(rule.scope) && path != rule.except) in_force.push_back(&rule);
  }
  std::vector<std::string> violations;
  for (const Token& token : tokens_of(code)) {
    if (std::ranges::none_of(in_force, [&](const Rule* rule) { return breaks(*rule, token); })) continue;
    const auto line = 1 + std::ranges::count(code.substr(0, token.offset), '\n');
    violations.push_back(fmt::format("{}:{}: {} is not allowed here", path, line, token.text));
  }
  return violations;
}

TEST(Architecture, EveryFolderUsesOnlyWhatItMay) {
  const std::filesystem::path root = MUSTER_SOURCE_DIR;
  for (const char* const folder : {"sim", "net", "render", "app"}) {
    int checked = 0;
    for (const std::filesystem::path& path : std::filesystem::recursive_directory_iterator(root / folder)) {
      if (path.extension() != ".cpp" && path.extension() != ".hpp") continue;
      std::ostringstream code;
      code << std::ifstream(path).rdbuf();
      EXPECT_THAT(violations_in(path.lexically_relative(root).generic_string(), code.view()), testing::IsEmpty());
      ++checked;
    }
    EXPECT_GT(checked, 0) << folder;
  }
}

TEST(Architecture, TheCheckerCatchesEachKindOfViolation) {
  const std::vector<std::pair<std::string_view, Names>> planted{
      {"sim/systems/a.cpp",
       {"#include \"net/protocol/peer.hpp\"",
        "#include \"sim/../app/a.hpp\"",
        "#include <asio.hpp>",
        "#include <math.h>",
        "#include <cmath>",
        "#include <chrono>",
        "#include <fstream>",
        "#include <thread>",
        "#include <random>",
        "#include <unordered_set>",
        "float speed;",
        "long double x;",
        "auto x = y * 0.5;",
        "auto x = .5F;",
        "auto x = 1e3;",
        "std::chrono::seconds s;",
        "auto t = clock();",
        "std::ifstream in;",
        "std::jthread worker;",
        "thread_local int x;",
        "std::unordered_map<int, int> m;",
        "char c = '\"'; double x;",
        "int n = 1'000; float x;"}},
      {"sim/data/decimal.hpp", {"#include <chrono>"}},
      {"net/protocol/a.cpp",
       {"#include <asio/post.hpp>", "#include \"net/transport/udp.hpp\"", "#include \"sim/limits.hpp\""}},
      {"net/transport/a.cpp", {"#include \"sim/limits.hpp\""}},
      {"render/a.cpp",
       {"#include <SDL.h>", "#include <imgui.h>", "#include \"net/a.hpp\"", "#include \"sim/simulation.hpp\""}},
      {"app/hud/a.cpp", {"#include \"sim/systems/damage.hpp\""}},
      {"app/match/a.cpp", {"#include <SDL.h>"}}};
  for (const auto& [path, lines] : planted) {
    for (const std::string_view line : lines) {
      EXPECT_THAT(violations_in(path, fmt::format("#pragma once\n{}\n", line)),
                  testing::ElementsAre(testing::StartsWith(fmt::format("{}:2: ", path))))
          << line;
    }
  }
}

TEST(Architecture, TheCheckerPassesProseAndLookalikes) {
  EXPECT_THAT(violations_in("sim/a.cpp", R"(// a double float
    /* a thread */ auto text = "clock \" 1.5"; int clockwise = 0xfe + 3_tiles + v2.x;)"),
              testing::IsEmpty());
}

}  // namespace
}  // namespace muster::architecture
