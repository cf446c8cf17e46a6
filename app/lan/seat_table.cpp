#include "app/lan/seat_table.hpp"

#include "app/hud/words.hpp"
#include "app/lan/room_widgets.hpp"
#include "app/lan/room_words.hpp"
#include "app/text/text.hpp"

namespace muster::app {
namespace {

constexpr std::array lobby_bot_levels{sim::BotLevel::easy, sim::BotLevel::normal, sim::BotLevel::hard};

std::vector<int> first_numbers(std::size_t count) {
  std::vector<int> numbers(count);
  for (int next = 0; int& number : numbers) number = next++;
  return numbers;
}

std::string counted_from_one(int index) { return std::to_string(index + 1); }
std::string handicap_text(int percent) { return percent == 0 ? tr("lobby.no_handicap") : percent_text(percent); }

bool swatch_button(int id, Colour colour, bool lit) {
  const IdScope scope{id};
  const bool clicked = ImGui::InvisibleButton("swatch", im(Point{ImGui::GetFrameHeight()}));
  const Rect area = item_area().grown(-scaled(2));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(area.min), im(area.max), im(colour), scaled(4));
  list.AddRect(im(area.min), im(area.max), im(lit || ImGui::IsItemHovered() ? theme::text : theme::edge), scaled(4), 0,
               scaled(lit ? 2 : 1));
  return clicked;
}

void ready_mark(bool ready) {
  ImGui::Dummy({rest_of_line(), ImGui::GetFrameHeight()});
  const Point at = item_area().centre();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (!ready) {
    list.AddCircle(im(at), scaled(9), im(theme::edge), 0, scaled(2));
    return;
  }
  list.AddCircleFilled(im(at), scaled(10), im(render::colours::good));
  for (const Point corner : {scaled(-5, 0), scaled(-1, 4), scaled(5, -4)}) list.PathLineTo(im(at + corner));
  list.PathStroke(im(theme::well), 0, scaled(2));
}

class SeatRows {
 public:
  SeatRows(Room& room, const RoomView& view, Table& table)
      : room_(room), view_(view), table_(table), local_(*view.local()) {}

  void show_seat(sim::Seat seat) {
    const IdScope scope{seat};
    const MemberView* const member = member_of(view_, view_.seats[seat].member);
    const bool editable = !view_.resumes_at && (local_.leader || local_.seat == seat);
    table_.row();
    show_colour(seat, editable);
    member != nullptr ? show_name(*member) : show_occupant(seat);
    show_number(seat, "team", &EditSeat::team, first_numbers(view_.seats.size()), counted_from_one, editable);
    if (view_.settings.random_starts) {
      level_cell(table_, tr("lobby.random"), theme::quiet);
    } else {
      show_number(seat, "start", &EditSeat::start, first_numbers(view_.setup->map->starts.size()), counted_from_one,
                  editable);
    }
    show_number(seat, "handicap", &EditSeat::handicap, {0, 10, 20, 30, 40, 50, 75}, handicap_text, editable);
    hint(tr("lobby.handicap_hint"));
    show_link(member);
    table_.cell();
    if (view_.own_port && view_.seats[seat].state != SeatState::open) ready_mark(member == nullptr || member->ready);
    table_.cell();
    show_action(seat, member);
  }

  void show_observer(const MemberView& member) {
    table_.row();
    table_.cell();
    show_name(member);
    level_cell(table_, member.server ? tr("room.server") : tr("room.observer"), theme::quiet);
    table_.cell();
    table_.cell();
    show_link(&member);
    table_.cell();
    table_.cell();
    const IdScope scope{-1};
    removal_button(room_, view_, member, rest_of_line());
  }

  void show_new_seat_buttons() {
    if (!local_.leader || view_.resumes_at) return;
    table_.row();
    table_.cell();
    if (view_.seats.size() >= view_.setup->map->starts.size()) {
      level_cell(table_, tr("lobby.map_is_full"), theme::quiet);
      return;
    }
    table_.cell();
    const Point size{share_of_line(view_.own_port ? 2 : 1), 0};
    if (button(tr("lobby.add_bot"), Tone::plain, size)) {
      room_.ask(AddSeat{});
      room_.ask(SetBot{static_cast<sim::Seat>(view_.seats.size()), sim::BotLevel::normal});
    }
    if (!view_.own_port) return;
    ImGui::SameLine();
    if (button(tr("lobby.add_seat"), Tone::plain, size)) room_.ask(AddSeat{});
  }

 private:
  void show_colour(sim::Seat seat, bool editable) {
    table_.cell();
    EditSeat edit = edit_of(view_, seat);
    if (swatch_button(0, render::palette_colour(edit.colour), false) && editable) ImGui::OpenPopup("colours");
    if (!ImGui::BeginPopup("colours")) return;
    const sim::u8 current = edit.colour;
    for (edit.colour = 0; edit.colour < sim::max_seats; ++edit.colour) {
      if (edit.colour % 4 != 0) ImGui::SameLine();
      if (!swatch_button(edit.colour, render::palette_colour(edit.colour), edit.colour == current)) continue;
      room_.ask(edit);
      ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
  }

  void show_name(const MemberView& member) {
    level_cell(table_, member.name, member.local ? theme::accent : theme::text);
    if (!member.leader || !view_.own_port) return;
    ImGui::SameLine();
    label(tr("lobby.leader"), theme::quiet);
  }

  /// Of a seat that no member has.
  void show_occupant(sim::Seat seat) {
    std::vector<std::string> options;
    options.reserve(lobby_bot_levels.size() + 1);
    for (const sim::BotLevel level : lobby_bot_levels) options.push_back(tr("lobby.bot", bot_level_name(level)));
    const bool open = view_.seats[seat].state == SeatState::open;
    if (open || view_.own_port) options.push_back(tr("lobby.open_seat"));
    const auto level = std::ranges::find(lobby_bot_levels, view_.setup->seats[seat].bot);
    auto chosen = static_cast<int>(open ? std::ssize(lobby_bot_levels) : (level - lobby_bot_levels.begin()) % 3);
    if (!local_.leader) {
      level_cell(table_, options[chosen], open ? theme::quiet : theme::text);
      return;
    }
    table_.cell();
    if (!combo("occupant", options, chosen)) return;
    room_.ask(chosen < std::ssize(lobby_bot_levels) ? SetBot{seat, lobby_bot_levels[chosen]} : SetBot{seat});
  }

  void show_number(sim::Seat seat, const char* id, sim::u8 EditSeat::* number, std::vector<int> usual,
                   std::string (*words)(int), bool editable) {
    EditSeat edit = edit_of(view_, seat);
    int value = edit.*number;
    table_.cell();
    if (!editable) {
      ImGui::SetCursorPosX(ImGui::GetCursorPosX() + ImGui::GetStyle().FramePadding.x);
      ImGui::AlignTextToFramePadding();
      label(words(value));
    } else if (number_combo(id, std::move(usual), value, words)) {
      edit.*number = static_cast<sim::u8>(value);
      room_.ask(edit);
    }
  }

  void show_link(const MemberView* member) {
    const Tinted link = member != nullptr ? link_text(*member) : Tinted{};
    level_cell(table_, link.text, link.colour);
  }

  void show_action(sim::Seat seat, const MemberView* member) {
    if (member != nullptr && !member->local) {
      removal_button(room_, view_, *member, rest_of_line());
    } else if (member != nullptr) {
      if (view_.own_port && wide_button(tr("lobby.observe"))) room_.ask(Observe{});
    } else if (view_.seats[seat].state == SeatState::open && (!local_.leader || !local_.seat || view_.resumes_at)) {
      if (wide_button(tr("room.take_seat"))) room_.ask(TakeSeat{seat});
    } else if (local_.leader && !view_.resumes_at && view_.seats.size() > 2) {
      if (wide_button(tr("lobby.remove"))) room_.ask(RemoveSeat{seat});
    }
  }

  Room& room_;
  const RoomView& view_;
  Table& table_;
  const MemberView& local_;
};

}  // namespace

EditSeat edit_of(const RoomView& view, sim::Seat seat) {
  const sim::SeatSetup& now = view.setup->seats[seat];
  return {seat, now.team, now.colour, now.start, now.handicap};
}

void show_seat_table(Room& room, const RoomView& view, float height) {
  const bool shared = view.own_port.has_value();
  Table table{"seats",
              {{"", ImGui::GetFrameHeight()},
               {tr("lobby.player")},
               {tr("lobby.team"), scaled(70)},
               {tr("lobby.start"), scaled(66)},
               {tr("lobby.handicap"), scaled(92)},
               {shared ? tr("lobby.ping") : "", shared ? scaled(72) : 1},
               {shared ? tr("lobby.ready") : "", shared ? scaled(44) : 1},
               {"", scaled(96)}},
              height};
  SeatRows rows{room, view, table};
  for (sim::Seat seat = 0; std::cmp_less(seat, view.seats.size()); ++seat) rows.show_seat(seat);
  rows.show_new_seat_buttons();
  for (const MemberView& member : view.members) {
    if (!member.seat) rows.show_observer(member);
  }
}

}  // namespace muster::app
