// A game at the terminal, against the program or a friend.
#include "grundy/play.hpp"

#include <algorithm>
#include <array>

#include "commands.hpp"
#include "keyboard.hpp"
#include "model/sudden_win.hpp"
#include "render/layout.hpp"
#include "render/play_text.hpp"
#include "service/schema/values.hpp"
#include "solve/sudden_win.hpp"

namespace grundy::cli {
namespace {

constexpr std::string_view play_help = translatable(
    "Type a move as:\n"
    "  1 4 5          the numbers that it leaves, or the whole position\n"
    "  3 -> 1         one heap or part, and what becomes of it; 5 -> 1 2 for a split\n"
    "  take 2 from 3  or take 2, or take 2 from both\n"
    "  b2 c2          the squares, coins, vertex or edge that you choose, as they are labelled\n"
    "  xxo, win       the string that it leaves; the move that wins at once, if a rule has it\n"
    "  #3             an item of the list that `moves` shows\n"
    "Start with `part 1:` to say where, if that is not clear. Or type:\n"
    "  hint           who wins, and a best move\n"
    "  moves [N]      the first N legal moves (20)\n"
    "  undo           take back your last move\n"
    "  board          draw the position again\n"
    "  quit           stop, and print the position to go on from\n");

// Each command, and its name in Chinese.
constexpr std::array<std::string_view, 6> play_commands{"hint", "moves", "undo",
                                                        "help", "board", "quit"};
constexpr std::array<std::string_view, 6> chinese_play_commands{"提示", "着法", "悔棋",
                                                                "帮助", "棋盘", "退出"};

std::string command_in(std::string_view line) {
  for (std::size_t i = 0; i < play_commands.size(); ++i) {
    if (line == chinese_play_commands[i]) return std::string(play_commands[i]);
  }
  return lower_case(fold_width(line));
}

// Text that `Invocation::show` writes once the progress bar is out of the way.
struct Speech {
  Message text;
};

void render(const Speech& speech, const Style& style, const Output& output) {
  output(speech.text.in(style.language));
}

class Match {
 public:
  Match(Invocation& invocation, Position start)
      : invocation_(invocation),
        context_(invocation.context()),
        friends_(invocation.request().friends),
        program_turn_(invocation.request().second ? 0 : 1),
        turns_{{.position = std::move(start)}} {}

  void play() {
    const Message goal = may_end_suddenly(position())
                             ? tr("Whoever plays `win` wins, and whoever cannot move loses.")
                         : misere() ? tr("Whoever cannot move wins.")
                                    : tr("Whoever cannot move loses.");
    say(tr("{} Type a move, or hint, moves, undo, help or quit.", goal));
    try {
      while (take_turn()) stop_if_interrupted();
    } catch (const LimitReached&) {
      say_where_stopped();
      throw;
    }
  }

 private:
  struct Turn {
    Position position;
    /// For the player to move, as far as that has come to light.
    Outcome outcome = Outcome::unknown;
    std::optional<Advice> advice = {};
    bool won_at_once = false;
  };
  enum class Next : std::uint8_t { ask_again, moved, undone, stop };

  void show(const Message& text) { invocation_.show(Speech{text}); }
  void say(const Message& line) { show(concat(line, '\n')); }
  [[nodiscard]] std::string in_words(const Message& text) const {
    return text.in(invocation_.style().language);
  }
  [[nodiscard]] std::string tinted(const Message& text, Color color) const {
    return colored(in_words(text), color, invocation_.style());
  }
  static void stop_if_interrupted() {
    if (interrupted()) throw LimitReached(Limit::cancelled, tr("cancelled"));
  }

  [[nodiscard]] const Position& position() const { return turns_.back().position; }
  [[nodiscard]] bool misere() const { return position().convention() == Convention::misere; }
  /// 0 for the player who started, and 1 for the other.
  [[nodiscard]] std::size_t mover() const { return (turns_.size() - 1) % 2; }
  [[nodiscard]] bool is_program(std::size_t player) const {
    return !friends_ && player == program_turn_;
  }

  [[nodiscard]] bool is_over(const Position& at) const {
    return legal_moves(at, 1, context_).empty();
  }

  [[nodiscard]] Turn after(const Move& move) const {
    return {.position = move.apply(position()), .won_at_once = grundy::is_over(move.to())};
  }

  bool take_turn() {
    const PlayView view(position(), invocation_.style());
    const bool over = is_over(position());
    if (over ? !turns_.back().won_at_once : !is_program(mover())) show(view.boards());
    if (over) {
      announce_winner();
      return false;
    }
    if (is_program(mover())) {
      move_for_program(view);
      return true;
    }
    Next next = Next::ask_again;
    while (next == Next::ask_again) {
      const auto line =
          keyboard_.ask(in_words(friends_ ? tr("player {}> ", mover() + 1) : tr("you> ")));
      next = line ? obey(*line, view) : Next::stop;
    }
    if (next == Next::stop) say_where_stopped();
    // The program remarks on a move when it has thought, unless it has no reply to think about.
    if (next == Next::moved) {
      const bool ended = is_over(position());
      if (friends_ || ended) remark_on_last_move(/*can_undo=*/!ended);
    }
    return next != Next::stop;
  }

  void announce_winner() {
    const std::size_t winner = misere() ? mover() : 1 - mover();
    const std::string result =
        is_program(winner)
            ? tinted(tr("I win."), Color::red)
            : tinted(friends_ ? tr("Player {} wins.", winner + 1) : tr("You win."), Color::green);
    if (turns_.back().won_at_once) return say(tr("That move ends the game. {}", result));
    say(friends_              ? tr("Player {} cannot move. {}", mover() + 1, result)
        : is_program(mover()) ? tr("I cannot move. {}", result)
                              : tr("You cannot move. {}", result));
  }

  // Only a proved answer is kept, as a second try may get further.
  Advice advice() {
    Turn& turn = turns_.back();
    if (turn.advice && !turn.advice->stop) return *turn.advice;
    flush_standard_output();
    const Advice& found = turn.advice.emplace(advise(turn.position, context_));
    stop_if_interrupted();
    if (found.outcome != Outcome::unknown) turn.outcome = found.outcome;
    return found;
  }

  void move_for_program(const PlayView& view) {
    const Advice best = advice();
    if (!best.move) {
      const Stop stop = best.stop.value_or(Stop{});
      throw LimitReached(stop.limit, tr("no legal move was found: {}", stop.reason));
    }
    const Turn next = after(*best.move);
    if (turns_.size() > 1) remark_on_last_move(/*can_undo=*/!is_over(next.position));
    say(tr("I play {}", view.describe(*best.move)));
    if (best.stop) say(tr("That move is a guess: {}.", best.stop->reason));
    if (best.outcome == Outcome::draw && !std::exchange(told_of_draw_, true))
      say(tr("Neither of us can force a win from here, so the game may go on for ever."));
    turns_.push_back(next);
  }

  Outcome outcome_at(Turn& turn) {
    if (turn.outcome == Outcome::unknown && !turn.advice)
      turn.outcome = quick_outcome(turn.position, context_);
    return turn.outcome;
  }

  void remark_on_last_move(bool can_undo) {
    const Outcome now = outcome_at(turns_.back());
    if (!is_mistake(Outcome::win, now)) return;
    const Outcome before = outcome_at(turns_[turns_.size() - 2]);
    if (!is_mistake(before, now)) return;
    const std::string remark = tinted(before == Outcome::win ? tr("That move threw the win away.")
                                                             : tr("That move threw the draw away."),
                                      Color::yellow);
    say(can_undo ? tr("{} `undo` takes it back.", remark) : Message(remark));
  }

  Next obey(const std::string& line, const PlayView& view) {
    const std::string command = command_in(line);
    try {
      if (command == "quit" || command == "exit") return Next::stop;
      if (command == "undo") return undo();
      if (command == "hint") {
        give_hint(view);
      } else if (command == "moves" || command.starts_with("moves ")) {
        list_moves(trim(command.substr(std::string_view("moves").size())), view);
      } else if (command == "help" || command == "?") {
        show(concat(view.rules(), tr(play_help)));
      } else if (command == "board") {
        show(view.boards());
      } else if (!command.empty()) {
        return make_move(line);
      }
    } catch (const Error& error) {
      say(error.text());
    } catch (const LimitReached& limit) {
      stop_if_interrupted();
      say(tr("That could not be settled: {}.", limit.text()));
    }
    return Next::ask_again;
  }

  Next make_move(const std::string& line) {
    try {
      turns_.push_back(after(read_move(position(), line, context_)));
    } catch (const Error& error) {
      const bool word = std::ranges::all_of(line, is_letter) && line.size() > 2;
      const Message why =
          word ? concat(error.text(), suggestion(lower_case(line), play_commands)) : error.text();
      say(tr("{} {}.", tinted(tr("Not a move:"), Color::red), why));
      if (!std::exchange(told_of_help_, true)) say(tr("`help` shows the ways to type a move."));
      return Next::ask_again;
    }
    return Next::moved;
  }

  Next undo() {
    const std::size_t moves = friends_ ? 1 : 2;
    if (turns_.size() <= moves) {
      say(friends_ ? tr("There is no move to take back.")
                   : tr("There is no move of yours to take back."));
      return Next::ask_again;
    }
    turns_.resize(turns_.size() - moves);
    return Next::undone;
  }

  static Message why_no_hint(Outcome outcome, const Message& reason) {
    switch (outcome) {
      case Outcome::win:
        return tr("This is a win, but the move is unknown: {}.", reason);
      case Outcome::loss:
        return tr("This is a loss, but the move is unknown: {}.", reason);
      case Outcome::draw:
        return tr("This is a draw, but the move is unknown: {}.", reason);
      default:
        return tr("Who wins is unknown: {}.", reason);
    }
  }

  static Message hint_for(const Advice& best, const Message& move) {
    if (best.outcome == Outcome::draw) return tr("You can keep the draw: {}", move);
    const bool wins = best.outcome == Outcome::win;
    if (!best.length) {
      return wins ? tr("You can win: {}", move)
                  : tr("You lose against best play. This changes little: {}", move);
    }
    const Message length = counted(*best.length, "{} move", "{} moves");
    return wins ? tr("You can win in {}: {}", length, move)
                : tr("You lose against best play in {}. This lasts longest: {}", length, move);
  }

  void give_hint(const PlayView& view) {
    const Advice best = advice();
    if (best.stop) return say(why_no_hint(best.outcome, best.stop->reason));
    if (!best.move) return;
    say(hint_for(best, view.describe(*best.move)));
    show(view.board_with(*best.move));
  }

  void list_moves(std::string_view count, const PlayView& view) {
    constexpr std::size_t usual = 20;
    constexpr std::size_t most = 1000;
    const std::size_t wanted = count.empty()    ? usual
                               : count == "all" ? most
                                                : parse_count(count, 1, most);
    const std::vector<Move> moves = legal_moves(position(), wanted + 1, context_);
    for (std::size_t i = 0; i < std::min(wanted, moves.size()); ++i) {
      stop_if_interrupted();
      say(concat("  #", i + 1, "  ", view.describe(moves[i])));
    }
    const Message how = tr("Type a move, or its number with the #.");
    say(moves.size() > wanted ? tr("{} There are more; `moves N` lists up to {}.", how, most)
                              : how);
  }

  void say_where_stopped() {
    const std::string left = position().to_string();
    say(friends_              ? tr("Stopped, with player {} to move in: {}", mover() + 1, left)
        : is_program(mover()) ? tr("Stopped, with me to move in: {}", left)
                              : tr("Stopped, with you to move in: {}", left));
  }

  Invocation& invocation_;
  Context& context_;
  bool friends_;
  std::size_t program_turn_;
  std::vector<Turn> turns_;
  Keyboard keyboard_;
  bool told_of_draw_ = false;
  bool told_of_help_ = false;
};

}  // namespace

int run_play(Invocation& invocation) {
  invocation.require_words();
  if (invocation.request().json)
    throw Error(tr("play is a dialogue, so --json does not apply; `solve --json` gives the moves"));
  if (invocation.request().friends && invocation.request().second)
    throw Error(tr("--second lets the program start, but with --friend it does not play"));
  Match(invocation,
        parse_position(invocation.words(), invocation.context(), invocation.convention()))
      .play();
  return answered;
}

}  // namespace grundy::cli
