#pragma once

#include <span>
#include <string>

#include "app/hud/widgets.hpp"

// The widgets of menus and dialogs. Lengths are in points: pass them through `scaled`. A width of 0 fits the text, and
// `rest_of_line()` fills the line. Text may be a stranger's. Widgets with equal text in one panel need an `IdScope`.
namespace muster::app {

/// A panel in the middle of the screen, which dims and blocks what is behind it. A height of 0 fits its contents.
class Dialog {
 public:
  Dialog(const char* id, std::string_view title, Point size);
  Dialog(const Dialog&) = delete;
  ~Dialog();

 private:
  Panel panel_;
};

/// Whether a `Dialog` was shown in the last frame, or so far in this one.
bool is_dialog_open();

/// Tells apart the widgets made while it lives from others with the same text.
class IdScope {
 public:
  explicit IdScope(int id) { ImGui::PushID(id); }
  IdScope(const IdScope&) = delete;
  ~IdScope() { ImGui::PopID(); }
};

/// The widgets made while it lives can be used only if `enabled`.
class EnabledIf {
 public:
  explicit EnabledIf(bool enabled) { ImGui::BeginDisabled(!enabled); }
  EnabledIf(const EnabledIf&) = delete;
  ~EnabledIf() { ImGui::EndDisabled(); }
};

float rest_of_line();
/// The width of each of `count` widgets that share the rest of the line.
float share_of_line(int count);
/// What is left above the footer of a `Dialog` of fixed height.
float room_above_footer();
void gap(float height = scaled(8));
void heading(std::string_view text);
/// Wraps at the panel's edge.
void paragraph(std::string_view text, Colour colour = theme::text);
/// A tooltip for the widget last made.
void hint(std::string_view text);

enum class Tone : sim::u8 { plain, primary, danger, chosen };
bool button(std::string_view text, Tone tone = Tone::plain, Point size = {});
inline bool wide_button(std::string_view text, Tone tone = Tone::plain) {
  return button(text, tone, {rest_of_line(), 0});
}

enum class Answer : sim::u8 { none, back, accept };
/// Whether Enter was pressed for the `Dialog` that is being drawn.
bool is_enter_pressed();
/// The last row of a `Dialog`: Back, and `accept` unless that is empty. The cancel key and Enter also press them.
Answer footer(std::string_view accept = {}, bool can_accept = true);
/// A whole dialog that asks before something that cannot be undone.
Answer confirm(std::string_view question, std::string_view accept);

/// Names the next widget, which fills the rest of the line.
void field(std::string_view name);

// These fill the rest of the line, unless `ImGui::SetNextItemWidth` came first. They return true on a change.
/// Buttons side by side, of which one is lit.
bool choice(std::span<const std::string> options, int& chosen);
bool combo(const char* id, std::span<const std::string> options, int& chosen);
enum class Spacing : sim::u8 { even, logarithmic };
/// `unit` follows the number.
bool slider(const char* id, int& value, int least, int most, std::string_view unit = {},
            Spacing spacing = Spacing::even);
bool checkbox(std::string_view text, bool& value);

struct TextField {
  /// Shown while it is empty.
  std::string_view placeholder;
  std::size_t max_bytes = 200;
  bool secret = false;
  /// Takes the keyboard now.
  bool focus = false;
  /// Enter in this field does not answer the dialog.
  bool keeps_enter = false;
};
enum class Edit : sim::u8 { none, changed, entered };
Edit text_field(const char* id, std::string& text, const TextField& options = {});

/// Rows that scroll under headings. For each, call `row` or `selectable_row`, then `cell` before each column's widgets.
class Table {
 public:
  struct Column {
    std::string_view heading;
    /// 0 shares what the others leave.
    float width = 0;
  };
  enum class Click : sim::u8 { none, once, twice };

  /// A `height` of 0 fits the rows.
  Table(const char* id, std::initializer_list<Column> columns, float height = 0);
  Table(const Table&) = delete;
  ~Table();

  void row();
  Click selectable_row(bool selected);
  void cell();
  void cell(std::string_view text, Colour colour = theme::text);

 private:
  bool visible_;
  int rows_ = 0;
  int column_ = 0;
};

}  // namespace muster::app
