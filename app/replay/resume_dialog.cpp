#include "app/replay/resume_dialog.hpp"

#include "app/hud/forms.hpp"
#include "app/hud/words.hpp"
#include "app/replay/task.hpp"
#include "app/scenes/match_scene.hpp"

namespace muster::app {
namespace {

constexpr int way_lan = 1;

}  // namespace

std::optional<sim::Seat> show_seats(const Standing& standing, std::optional<sim::Seat> selected, float height) {
  const sim::Setup& setup = *standing.setup;
  Table table{"seats", {{}, {"", scaled(60)}, {"", scaled(95)}}, height};
  std::optional<sim::Seat> clicked;
  for (sim::Seat seat = 0; seat < static_cast<sim::Seat>(setup.seats.size()); ++seat) {
    const bool beaten = standing.seats.defeated[seat] != 0;
    if (beaten || !selected) {
      table.row();
    } else if (table.selectable_row(seat == selected) != Table::Click::none) {
      clicked = seat;
    }
    table.cell();
    seat_label(setup, seat);
    table.cell(team_name(setup.seats[seat].team), theme::quiet);
    table.cell(beaten ? tr("hud.defeated") : tr("replay.units", count_text(standing.seats.units[seat])),
               beaten ? render::colours::bad : theme::quiet);
  }
  return clicked;
}

ResumeDialog::ResumeDialog(Shell& shell, Standing standing, std::optional<sim::Seat> seat, Source source)
    : shell_(&shell), standing_(std::move(standing)), source_(std::move(source)) {
  for (sim::Seat each = 0; const sim::SeatSetup& player : standing_.setup->seats) {
    if (standing_.seats.defeated[each] == 0) {
      ++seats_in_play_;
      if (!player.bot) ++players_;
      if (!seat_ || each == seat) seat_ = each;
    }
    ++each;
  }
  if (players_ > 1) way_ = way_lan;
  players_ = std::max(players_, 2);
}

bool ResumeDialog::show() {
  const Dialog dialog{"resume", tr("replay.resume_title", clock_text(standing_.tick)), scaled(560, 0)};
  const EnabledIf idle{!starting_.valid()};
  show_choices();
  const Answer answer = footer(starting_.valid() ? tr("replay.starting")
                               : way_ == way_lan ? tr("replay.open_lobby")
                                                 : tr("replay.start"),
                               seat_.has_value());
  if (starting_.valid()) return !is_done(starting_) || !open_match();
  if (answer == Answer::accept) start();
  return answer != Answer::back;
}

void ResumeDialog::show_choices() {
  constexpr std::size_t most_listed_seats = 8;
  label(tr("replay.choose_seat"), theme::quiet);
  const float height = standing_.setup->seats.size() > most_listed_seats ? scaled(220) : 0;
  if (const std::optional<sim::Seat> clicked = show_seats(standing_, seat_, height)) seat_ = clicked;
  gap(scaled(2));
  if (seats_in_play_ > 1) choice(std::array{tr("replay.alone"), tr("replay.on_lan")}, way_);
  if (way_ == way_lan && seats_in_play_ > 2) {
    field(tr("replay.players"));
    slider("players", players_, 2, seats_in_play_);
  }
  paragraph(way_ == way_lan ? tr("replay.on_lan_detail") : tr("replay.alone_detail"), theme::quiet);
}

void ResumeDialog::start() {
  const bool on_lan = way_ == way_lan;
  const SetupOptions choices{.players = on_lan ? players_ : 1, .seat = seat_};
  starting_ =
      std::async(std::launch::async, [on_lan, setup = choices, source = source_, peer = shell_->peer()]() mutable {
        setup.load = source().string();
        return start_match(on_lan ? Role(Host{setup}) : Role(Solo{setup}), peer);
      });
}

bool ResumeDialog::open_match() {
  try {
    shell_->open(std::make_unique<MatchScene>(*shell_, starting_.get()));
    return true;
  } catch (const std::exception& error) {
    shell_->report_problem(error.what());
    return false;
  }
}

}  // namespace muster::app
