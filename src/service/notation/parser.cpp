#include "service/notation/parser.hpp"

#include <algorithm>

#include "base/number_text.hpp"
#include "base/text.hpp"
#include "base/text_cost.hpp"
#include "games/catalog.hpp"
#include "games/position_family.hpp"
#include "io/line_reader.hpp"
#include "io/number_file.hpp"
#include "model/field_text.hpp"
#include "model/sudden_win.hpp"
#include "service/notation/field_reader.hpp"
#include "service/notation/numbered_family.hpp"
#include "service/notation/scanner.hpp"

namespace grundy {
namespace {

constexpr std::string_view openers = "([{";
constexpr std::string_view closers = ")]}";
// A term from a file, in a notation of its own, is printed as that file if it is longer than this.
constexpr std::size_t most_characters_printed = 4000;

// A position whose digits would cost more than this is printed as it was typed, as in 10^100000.
constexpr TextCost most_text{.bytes = 4 << 20, .conversion = 350'000'000};

constexpr std::string_view misere_comes_first =
    translatable("'misere' applies to the whole position, so it comes first");

// On one line, and with powers that a shell leaves alone. A file's name stays as it is.
std::string tidy_spelling(std::string_view typed) {
  if (typed.find('@') != std::string_view::npos) return std::string(trim(typed));
  std::string text;
  for (const char c : join(tokens_of(fold_width(typed), " \t\r\n"), " ")) {
    if (c == '*' && text.ends_with('*')) {
      text.back() = '^';
    } else {
      text += c;
    }
  }
  return text;
}

struct OpenFile {
  std::string path;
  Input input;
};

class Parser {
 public:
  Parser(std::span<const std::string> words, Workspace& workspace)
      : scanner_(words), workspace_(workspace), budget_(workspace.budget()) {}

  Position position(Convention convention) {
    if (misere()) convention = Convention::misere;
    std::vector<Term> terms;
    std::optional<std::size_t> implied_at;
    bool normal_terms = false;
    do {
      scanner_.skip_spaces();
      const std::size_t begin = scanner_.offset();
      if (scanner_.name() == "end") continue;
      scanner_.move_to(begin);
      const GameChoice choice = game();
      if (choice.convention == Convention::misere) implied_at = begin;
      normal_terms = normal_terms || choice.convention == Convention::normal;
      terms.push_back(term(choice.game, begin));
    } while (next_term());
    if (implied_at && normal_terms && convention == Convention::normal) {
      scanner_.refuse(
          *implied_at,
          tr("this term is played misere and another is not, but a sum has one convention; "
             "start with 'misere' to play all of it that way"));
    }
    return Position(std::move(terms), implied_at ? Convention::misere : convention);
  }

  GameChoice lone_game() {
    game_alone_ = true;
    const bool is_misere = misere();
    const std::size_t begin = scanner_.offset();
    GameChoice choice = game();
    if (choice.game.get() == &win_game())
      scanner_.refuse(begin, tr("win is a move, and not a game"));
    if (is_misere) choice.convention = Convention::misere;
    if (const auto openings = traits_of(*choice.game).openings)
      choice.game = make_family_game(openings(*choice.game));
    scanner_.skip_spaces();
    if (scanner_.peek() != Scanner::end) {
      scanner_.refuse(scanner_.offset(), tr("expected one game and no numbers, but found {}",
                                            quote(scanner_.upcoming())));
    }
    return choice;
  }

  Term lone_term(const Game& game) {
    Term found = term(game.shared_from_this(), 0);
    if (next_term()) refuse_missing_game();
    return found;
  }

 private:
  // Runs `work`, and adds the place to any complaint.
  template <class Work>
  auto located(std::size_t offset, Work work) {
    try {
      return work();
    } catch (const Error& error) {
      scanner_.refuse(offset, error.text());
    }
  }

  bool misere() {
    scanner_.skip_spaces();
    const std::size_t begin = scanner_.offset();
    const bool found = means_misere(scanner_.name());
    if (!found) scanner_.move_to(begin);
    scanner_.skip_spaces();
    return found;
  }

  bool next_term() {
    scanner_.skip_spaces();
    if (scanner_.peek() == Scanner::end) return false;
    if (scanner_.accept("+")) return true;
    scanner_.refuse(scanner_.offset(),
                    tr("expected '+' or the end, but found {}", quote(scanner_.upcoming())));
  }

  GameChoice game() {
    const std::size_t begin = scanner_.offset();
    const std::string name(scanner_.name());
    if (name.empty()) refuse_missing_game();
    if (means_misere(name)) scanner_.refuse(begin, tr(misere_comes_first));
    const Workspace::Games& added = workspace_.added_games();
    // A user's game takes no parameter, so a colon still reaches the built-in game that it hides.
    if (const auto found = added.find(name);
        found != added.end() && (!scanner_.at(":") || find_game(name) == nullptr))
      return {.game = found->second};
    if (name == win_game().name()) return {.game = win_game().shared_from_this()};
    const GameEntry* const entry = find_game(name);
    if (entry == nullptr) {
      std::vector<std::string_view> names;
      for (const auto& [other, game] : added) names.push_back(other);
      located(begin, [&] { refuse_unknown_game(name, names); });
      return {};
    }
    return {.game = built_in(*entry, begin), .convention = entry->convention};
  }

  [[noreturn]] void refuse_missing_game() const {
    const std::string_view found = scanner_.upcoming();
    const bool after_plus = scanner_.offset() > 0 && is_digit(scanner_.peek());
    scanner_.refuse(
        scanner_.offset(),
        tr("expected a game, as in 'nim 3 4 5', but found {}{}",
           found.empty() ? tr("nothing") : Message(quote(found)),
           after_plus ? tr("; here '+' joins games, and does not add numbers, so write the total")
                      : ""));
  }

  std::shared_ptr<const Game> built_in(const GameEntry& entry, std::size_t begin) {
    GameRequest request = parameter(entry, begin);
    Workspace::Games& made = workspace_.made_games();
    const std::string spelling =
        std::string(entry.info.name) + (request.file ? " @" : " ") + request.text;
    if (const auto found = made.find(spelling); found != made.end()) return found->second;
    // A file's own errors already say where they are.
    const std::shared_ptr<const Game> game =
        request.file ? entry.make(request) : located(begin, [&] { return entry.make(request); });
    // However it was spelled, one game has one set of tables.
    const auto [kept, fresh] = made.try_emplace(game->name(), game);
    if (fresh) workspace_.count_memory_of(game);
    return made[spelling] = kept->second;
  }

  GameRequest parameter(const GameEntry& entry, std::size_t begin) {
    GameRequest request{.text = {}, .file = {}, .budget = budget_};
    const auto refuse = [&](std::string_view why) {
      scanner_.refuse(begin,
                      tr("{}; write it as '{}'", tr(why, entry.info.name), entry.info.usage));
    };
    if (entry.parameter == Parameter::graph) {
      if (!graph(request)) refuse(translatable("{} needs a graph"));
      return request;
    }
    if (!scanner_.accept(":")) {
      if (entry.parameter >= Parameter::required)
        refuse(translatable("{} needs a parameter after a colon"));
      return request;
    }
    if (entry.parameter == Parameter::none) refuse(translatable("{} takes no parameter"));
    if (scanner_.accept("@") || entry.parameter == Parameter::file) {
      OpenFile file = open_file();
      request.text = std::move(file.path);
      request.file = std::move(file.input);
      return request;
    }
    if (scanner_.accept(openers)) {
      const std::size_t inside = scanner_.offset();
      while (scanner_.peek() != Scanner::end && !scanner_.at(closers)) scanner_.advance();
      request.text = trim(fold_width(scanner_.since(inside)));
      if (!scanner_.accept(closers)) refuse(translatable("{} has a bracket that is not closed"));
    } else {
      request.text = fold_width(scanner_.token("([{"));
    }
    if (request.text.empty()) refuse(translatable("{} needs its parameter right after the colon"));
    return request;
  }

  bool graph(GameRequest& request) {
    scanner_.accept(":");
    scanner_.skip_spaces();
    const std::size_t begin = scanner_.offset();
    // A lone @ is a graph in graph6.
    const bool at_file = scanner_.upcoming().size() > 1 && scanner_.accept("@");
    if (at_file || (lower_case(scanner_.name()) == "file" && scanner_.accept(":"))) {
      OpenFile file = open_file();
      request.text = std::move(file.path);
      request.file = std::move(file.input);
      return true;
    }
    scanner_.move_to(begin);
    request.text = scanner_.until(" +");
    return !request.text.empty();
  }

  OpenFile open_file() {
    const std::size_t begin = scanner_.offset();
    std::vector<Scanner::Reading> readings = scanner_.readings();
    if (readings.empty()) scanner_.refuse(begin, tr("a file's name is missing"));
    // A lone word may be a whole position, or end in a name with spaces. Where no numbers can
    // follow, that name is the likelier meaning.
    if (auto rest = scanner_.rest_of_lone_word())
      readings.insert(game_alone_ ? readings.begin() : readings.end(), std::move(*rest));
    if (!budget_.settings().open_file) scanner_.refuse(begin, tr("files cannot be read here"));
    for (const Scanner::Reading& reading : readings) {
      if (Input input = budget_.settings().open_file(reading.name)) {
        scanner_.move_to(reading.end);
        return {.path = reading.name, .input = std::move(input)};
      }
    }
    scanner_.refuse(begin, tr("there is no file {}", quote(readings.front().name)));
  }

  Term term(const std::shared_ptr<const Game>& game, std::size_t begin) {
    if (game->key_shape() == KeyShape::fields) return term_with_fields(game, begin);
    scanner_.skip_spaces();
    const std::size_t opened_at = scanner_.offset();
    if (game->notation() != nullptr) {
      if (scanner_.accept("@")) return term_from_file(game, begin);
      if (auto key = in_notation(*game->notation()))
        return checked_term(game, begin, std::move(*key), {}, opened_at);
    }
    std::vector<Integer> numbers;
    std::string spelling;
    const bool bracketed = scanner_.accept(openers);
    while (next_argument(numbers.empty())) {
      budget_.charge(work_per_argument);
      const std::size_t before = numbers.size();
      if (scanner_.accept("@")) {
        const std::string path = read_file(*game, numbers);
        if (before == 0 && numbers.size() > most_numbers_printed)
          spelling = '@' + escape_path(path);
      } else {
        const bool whole =
            bracketed && before == 0 && fold_width(scanner_.since(opened_at)).size() == 1;
        numbers.push_back(game->label_count() > 0
                              ? vertex(*game)
                              : number(*game, whole ? Commas::if_closed : Commas::unsure));
      }
      if (before > 0) spelling.clear();
    }
    if (bracketed && !scanner_.accept(closers))
      scanner_.refuse(opened_at, tr("the bracket is not closed"));
    return checked_term(game, begin, std::move(numbers), std::move(spelling), opened_at);
  }

  Term term_with_fields(const std::shared_ptr<const Game>& game, std::size_t begin) {
    const std::size_t opened_at = scanner_.offset();
    const NumberReaders readers{
        .number =
            [&](bool listed) {
              budget_.charge(work_per_argument);
              return number(*game, listed ? Commas::listed : Commas::unsure);
            },
        .file = [&](std::vector<Integer>& numbers) { return read_file(*game, numbers); }};
    TypedFields typed = read_fields(*game, scanner_, readers);
    return checked_term(game, begin, std::move(typed.key), std::move(typed.spelling), opened_at);
  }

  // Its numbers were typed from `opened_at` to here.
  Term checked_term(const std::shared_ptr<const Game>& game, std::size_t begin,
                    std::vector<Integer> numbers, std::string spelling, std::size_t opened_at) {
    if (spelling.empty() && game->label_count() == 0 && is_plain(traits_of(*game).fields) &&
        !can_print({.game = game.get(), .key = numbers}, scanner_.since(opened_at).size()))
      spelling = tidy_spelling(scanner_.since(opened_at));
    memory_.hold(memory_.bytes() + Key(numbers).size_bytes());
    return located(begin, [&] { return Term(game, std::move(numbers), std::move(spelling)); });
  }

  // Whether these numbers can be printed in full, along with those before them.
  bool can_print(Part numbers, std::size_t bytes_typed) {
    const TextCost cost = text_cost(numbers.key, numbers.game->notation() != nullptr);
    if (text_.conversion + cost.conversion > most_text.conversion ||
        (text_.bytes + cost.bytes > most_text.bytes && cost.bytes > 2 * bytes_typed))
      return false;
    text_.bytes += cost.bytes;
    text_.conversion += cost.conversion;
    return true;
  }

  // Nothing, and the scanner where it was, for plain numbers.
  std::optional<std::vector<Integer>> in_notation(const Notation& notation) {
    const std::size_t begin = scanner_.offset();
    const bool bracketed = scanner_.accept("(");
    const std::string_view text = trim(scanner_.until(bracketed ? ")" : "+"));
    if (bracketed && !scanner_.accept(")")) scanner_.refuse(begin, tr("the bracket is not closed"));
    auto key = located(begin, [&] { return notation.read(text); });
    if (!key) scanner_.move_to(begin);
    return key;
  }

  Term term_from_file(const std::shared_ptr<const Game>& game, std::size_t begin) {
    OpenFile file = open_file();
    std::string spelling = '@' + escape_path(file.path);
    std::vector<Integer> key = file_in_notation(*game->notation(), std::move(file));
    return located(begin, [&] {
      // Only a valid key can be spelled, so the term comes first.
      memory_.hold(memory_.bytes() + Key(key).size_bytes());
      if (key.size() <= most_numbers_printed && can_print({.game = game.get(), .key = key}, 0)) {
        Term in_full(game, key);
        if (game->notation()->spell(key).size() <= most_characters_printed) return in_full;
      }
      return Term(game, std::move(key), std::move(spelling));
    });
  }

  std::vector<Integer> file_in_notation(const Notation& notation, OpenFile file) {
    const Message name = file_name(file.path);
    std::string text;
    Reservation memory(budget_, translatable("the file"));
    for (LineReader lines(std::move(file.input), name, budget_, /*cut_lines=*/false);
         lines.next();) {
      memory.grow(text, lines.text().size() + 1);
      text.append(lines.text()) += '\n';
    }
    // A notation works on a few copies of the text.
    memory.add(3 * text.size());
    try {
      if (auto key = notation.read(text)) return std::move(*key);
    } catch (const Error& error) {
      throw Error(concat(tr("{}: {}", name, error.text()), encoding_advice(text)));
    }
    memory.resize(text.size());
    std::vector<Integer> numbers;
    read_number_file(text_input(std::move(text)), name, budget_, numbers);
    return numbers;
  }

  bool next_argument(bool first) {
    scanner_.skip_spaces();
    if (!first && scanner_.accept(",;")) scanner_.skip_spaces();
    if (scanner_.at(",;"))
      scanner_.refuse(scanner_.offset(), tr("a number is missing before the comma"));
    return scanner_.peek() != Scanner::end && scanner_.peek() != '+' && !scanner_.at(closers);
  }

  // Whether commas mark a list, and not thousands. `if_closed` needs a bracket right after them.
  enum class Commas : std::uint8_t { unsure, if_closed, listed };

  Integer number(const Game& game, Commas commas) {
    const std::size_t begin = scanner_.offset();
    if (begin >= chain_end_) {
      const std::string chain = fold_width(scanner_.token(";)]}"));
      chain_end_ = scanner_.offset();
      const bool listed =
          commas == Commas::listed || (commas == Commas::if_closed && scanner_.at(closers));
      located(begin, [&] { check_commas(chain, listed); });
      scanner_.move_to(begin);
    }
    const std::string_view text = scanner_.token(",;)]}");
    if (!text.empty() && !is_digit(text[0]) &&
        find_game(text.substr(0, text.find(':'))) != nullptr) {
      scanner_.refuse(begin, tr("put a '+' before {} to add another game", quote(text)));
    }
    if (means_misere(text)) scanner_.refuse(begin, tr(misere_comes_first));
    if (text == "000")
      scanner_.refuse(begin,
                      tr("'000' is ambiguous: the space before it may mark thousands; write the "
                         "digits together, or 0"));
    Integer value = located(begin, [&] {
      // In a notation of its own, 0x5 may be a board.
      return game.notation() != nullptr ? Integer::parse(text) : parse_with_hexadecimal(text);
    });
    memory_.add(extra_bytes(value));
    budget_.charge(work_to_read(value));
    return value;
  }

  Integer vertex(const Game& game) {
    const std::vector<Scanner::Reading> readings = scanner_.readings();
    for (const Scanner::Reading& reading : readings) {
      if (const std::optional<std::size_t> found = game.find_label(reading.name)) {
        scanner_.move_to(reading.end);
        return *found;
      }
    }
    scanner_.refuse(scanner_.offset(),
                    no_vertex(game, readings.empty() ? scanner_.upcoming() : readings.back().name));
  }

  static Message no_vertex(const Game& game, std::string_view name) {
    constexpr std::size_t most_compared = 10'000;
    std::vector<std::string_view> labels;
    for (std::size_t i = 0; i < std::min(game.label_count(), most_compared); ++i) {
      if (!all_digits(name)) labels.push_back(game.label(i));
    }
    return tr("{} has no vertex {}{}{}", game.name(), quote(name), suggestion(name, labels),
              encoding_advice(join(labels, " ")));
  }

  std::string read_file(const Game& game, std::vector<Integer>& numbers) {
    OpenFile file = open_file();
    const Message name = file_name(file.path);
    if (game.label_count() == 0) {
      read_number_file(std::move(file.input), name, budget_, numbers);
      return file.path;
    }
    LineReader lines(std::move(file.input), name, budget_, /*cut_lines=*/true);
    while (lines.next()) {
      const std::string_view line = trim(lines.text());
      for (const std::string_view label :
           game.find_label(line) ? std::vector{line} : tokens_of(line, " \t,;[]\"")) {
        const std::optional<std::size_t> found = game.find_label(label);
        if (!found) lines.refuse(no_vertex(game, label));
        memory_.push(numbers, *found);
      }
    }
    return file.path;
  }

  static constexpr std::uint64_t work_per_argument = 100;

  Scanner scanner_;
  Workspace& workspace_;
  Budget& budget_;
  Reservation memory_{budget_, translatable("the position")};
  TextCost text_;  // Of the terms so far.
  bool game_alone_ = false;
  std::size_t chain_end_ = 0;  // Numbers before here have been checked for thousands.
};

}  // namespace

Position read_position(std::span<const std::string> words, Convention convention,
                       Workspace& workspace) {
  return Parser(words, workspace).position(convention);
}

GameChoice read_game(std::span<const std::string> words, Workspace& workspace) {
  try {
    return Parser(words, workspace).lone_game();
  } catch (const Error&) {
    if (std::optional<GameChoice> family = read_numbered_family(words, workspace)) return *family;
    throw;
  }
}

Term read_term(const Game& game, const std::string& arguments, Workspace& workspace) {
  return Parser({&arguments, 1}, workspace).lone_term(game);
}

bool means_misere(std::string_view name) {
  const std::string word = lower_case(fold_width(name));
  return word == "misere" || word == "misère";
}

bool is_free_game_name(const std::string& name) {
  return !name.empty() && Scanner({&name, 1}).name() == name && name != "end" &&
         !means_misere(name) && !is_reserved_game_name(name);
}

}  // namespace grundy
