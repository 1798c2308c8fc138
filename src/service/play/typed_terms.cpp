#include "service/play/typed_terms.hpp"

#include <algorithm>
#include <set>

#include "base/number_text.hpp"
#include "base/text.hpp"
#include "games/catalog.hpp"
#include "model/field_text.hpp"
#include "model/sudden_win.hpp"
#include "service/notation/parser.hpp"
#include "service/notation/scanner.hpp"

namespace grundy {
namespace {

Integer read_vertex(const Game& game, const std::string& name) {
  if (const std::optional<std::size_t> found = game.find_label(name)) return *found;
  throw Error(tr("{} has no vertex {}", game.name(), quote(name)));
}

std::vector<Integer> read_key(const Game& game, std::string_view text) {
  if (game.notation() != nullptr) {
    if (auto key = game.notation()->read(text)) return std::move(*key);
  }
  if (const std::optional<std::size_t> vertex = game.find_label(text)) return {*vertex};
  const bool labelled = game.label_count() > 0;
  for (const std::string_view chain : tokens_of(labelled ? "" : text, " \t()[]"))
    check_commas(chain, /*listed=*/false);
  std::vector<Integer> numbers;
  for (const std::string& word : words_of(text))
    numbers.push_back(labelled ? read_vertex(game, word) : Integer::parse(word));
  return numbers;
}

// Nothing if the position has no string.
std::optional<std::set<Integer>> letters_in(const Position& position) {
  std::optional<std::set<Integer>> letters;
  for (const Term& term : position.terms()) {
    const Fields fields = traits_of(term.game()).fields;
    if (!has_string(fields)) continue;
    if (!letters) letters.emplace();
    const std::vector<Key> all = split_fields(fields, term.numbers());
    for (std::size_t i = 0; i < fields.size(); ++i) {
      if (fields[i] == Field::string) letters->insert(all[i].begin(), all[i].end());
    }
  }
  return letters;
}

// Among strings, a sign joins terms or makes an arrow only as a word of its own.
std::string guarded(std::string_view word, const std::set<Integer>& letters) {
  if (const std::string folded = fold_width(word); folded == "+" || folded == "->") return folded;
  const bool quoted =
      word.size() >= 2 && (word[0] == '"' || word[0] == '\'') && word.back() == word[0];
  if (quoted) word = word.substr(1, word.size() - 2);
  if (quoted && word.empty()) return std::string(empty_field);
  std::string text;
  while (!word.empty()) {
    const auto [code, size] = first_character(word);
    const bool in_play =
        (code == '>' || !is_ascii(word[0])) && letters.contains(static_cast<std::uint32_t>(code));
    text += quoted || in_play || code == '+' ? escape_bytes(word.substr(0, size))
                                             : fold_width(word.substr(0, size));
    word.remove_prefix(size);
  }
  return text;
}

}  // namespace

std::string plain_move_text(const Position& position, std::string_view typed) {
  std::set<const Game*> graphs;
  for (const Term& term : position.terms()) {
    if (term.game().label_count() > 0) graphs.insert(&term.game());
  }
  const auto is_vertex = [&](std::string_view name) {
    return std::ranges::any_of(
        graphs, [&](const Game* game) { return game->find_label(name).has_value(); });
  };
  const std::optional<std::set<Integer>> letters = letters_in(position);
  std::vector<std::string> words;
  for (const std::string_view word : split(trim(typed), ' ')) {
    const std::string unescaped = unescape_name(word);
    const bool printed = unescaped != word && is_vertex(unescaped);
    words.push_back(!printed && word != "->" && is_vertex(word) ? escape_name(word)
                    : letters                                   ? guarded(word, *letters)
                                                                : fold_width(word));
  }
  return join(words, " ");
}

std::vector<std::string> words_of(std::string_view text) {
  constexpr std::string_view separators = " \t,;()[]";
  std::vector<std::string> words;
  for (std::size_t at = 0; (at = text.find_first_not_of(separators, at)) < text.size();) {
    const std::size_t close =
        text[at] == '"' || text[at] == '\'' ? text.find(text[at], at + 1) : std::string_view::npos;
    if (close != std::string_view::npos) {
      words.emplace_back(text.substr(at + 1, close - at - 1));
      at = close + 1;
    } else {
      const std::size_t end = std::min(text.find_first_of(separators, at), text.size());
      words.push_back(unescape_name(text.substr(at, end - at)));
      at = end;
    }
  }
  return words;
}

std::vector<std::string_view> summands_of(std::string_view text) {
  std::vector<std::string_view> summands;
  std::size_t begin = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool exponent = at >= 2 && is_digit(text[at - 2]) && (text[at - 1] | ' ') == 'e';
    if (text[at] != '+' || exponent) continue;
    summands.push_back(trim(text.substr(begin, at - begin)));
    begin = at + 1;
  }
  summands.push_back(trim(text.substr(begin)));
  return summands;
}

TermReader::TermReader(const Position& position, Workspace& workspace) : workspace_(workspace) {
  std::set<std::string_view> names;
  for (const Term& term : position.terms()) {
    if (names.insert(term.game().name()).second) games_.push_back(&term.game());
  }
}

// The position's own games are matched by their printed names, so that no file is read again.
const Game* TermReader::game_at_start(std::string_view text) const {
  const auto found = std::ranges::find_if(games_, [&](const Game* game) {
    const std::size_t size = game->name().size();
    return text.starts_with(game->name()) &&
           (text.size() == size || text[size] == ' ' || text[size] == '(');
  });
  return found == games_.end() ? nullptr : *found;
}

bool TermReader::names_game(std::string_view text) const {
  if (game_at_start(text) != nullptr) return true;
  const std::string start(text.substr(0, text.find(' ')));
  Scanner scanner({&start, 1});
  const std::string name(scanner.name());
  return !name.empty() && (find_game(name) != nullptr || workspace_.added_games().contains(name));
}

Position TermReader::read(std::string_view text, std::span<const Game* const> implied) const {
  std::vector<Term> terms;
  std::size_t place = 0;
  for (std::string_view summand : summands_of(text)) {
    workspace_.budget().charge(100 + (20 * summand.size()));
    const Game* game = implied[std::min(place++, implied.size() - 1)];
    const bool vertex_first = game->find_label(summand.substr(0, summand.find(' '))).has_value();
    if (summand.empty()) throw Error(tr("say what the move leaves; for an empty heap, write 0"));
    if (summand == "end" && !vertex_first) continue;
    const Game* const named = game_at_start(summand);
    if (named != nullptr) {
      game = named;
      summand.remove_prefix(game->name().size());
    } else if (summand == "win" && traits_of(*game).sudden_wins != nullptr) {
      game = &win_game();
      summand = {};
    } else if (!vertex_first && names_game(summand)) {
      const std::string word(summand);
      const Position other = read_position({&word, 1}, Convention::normal, workspace_);
      terms.insert(terms.end(), other.terms().begin(), other.terms().end());
      continue;
    }
    // A bracket holds all the arguments only if it touches the game's name.
    terms.push_back(game->key_shape() == KeyShape::fields
                        ? read_term(*game, concat(named != nullptr ? "" : " ", summand), workspace_)
                        : Term(game->shared_from_this(), read_key(*game, trim(summand))));
  }
  return Position(std::move(terms));
}

}  // namespace grundy
