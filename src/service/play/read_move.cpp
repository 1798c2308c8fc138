// Tells which form a typed move has, and tries it in each part that it might be meant for.
#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "grundy/play.hpp"
#include "model/referee.hpp"
#include "model/sudden_win.hpp"
#include "service/play/difference.hpp"
#include "service/play/item_moves.hpp"
#include "service/play/readings.hpp"
#include "service/play/ruling.hpp"
#include "service/play/typed_terms.hpp"
#include "solve/sinks.hpp"
#include "solve/sudden_win.hpp"

namespace grundy {
namespace {

// Removes a word from the start of the text, in any case, unless it begins a longer one.
bool take_word(std::string_view& text, std::string_view word) {
  if (lower_case(text.substr(0, word.size())) != word) return false;
  if (text.size() > word.size() && !is_space(text[word.size()])) return false;
  text = trim(text.substr(word.size()));
  return true;
}

std::optional<std::pair<std::string_view, std::string_view>> split_at_arrow(std::string_view text) {
  // Not translated: these are typed.
  for (const std::string_view arrow : {"-->", "->", "=>", "→", ">", " to "}) {
    if (const std::size_t at = text.find(arrow); at != std::string_view::npos)
      return std::pair(trim(text.substr(0, at)), trim(text.substr(at + arrow.size())));
  }
  return std::nullopt;
}

class MoveReader {
 public:
  MoveReader(const Position& position, Workspace& workspace)
      : position_(position),
        workspace_(workspace),
        terms_(position, workspace),
        scope_(position.part_count()) {
    std::iota(scope_.begin(), scope_.end(), std::size_t{0});
  }

  Move read(std::string_view text) {
    const bool sudden = may_end_suddenly(position_);
    if (scope_.empty() || is_over(position_)) throw Error(tr("the game is over"));
    read_part_prefix(text);
    if (!is_vertex(text.substr(0, text.find(' ')))) take_word(text, "misere");
    if (text.empty()) throw Error(tr("no move was given"));
    if (sudden && lower_case(text) == "win" && !is_vertex(text)) return read_win();
    const auto arrow = split_at_arrow(text);
    // A vertex or a game may be called `take`.
    const bool is_name = is_vertex("take") || (arrow && terms_.names_game(text));
    if (std::string_view amount = text; !is_name && take_word(amount, "take")) {
      read_take(amount);
    } else if (arrow) {
      read_arrow(arrow->first, arrow->second);
    } else {
      read_words(text);
    }
    return readings_.settle();
  }

 private:
  [[nodiscard]] bool is_vertex(std::string_view name) const {
    return std::ranges::any_of(
        terms_.games(), [&](const Game* game) { return game->find_label(name).has_value(); });
  }

  void read_part_prefix(std::string_view& text) {
    const std::size_t colon = text.find(':');
    if (colon == std::string_view::npos || is_vertex(text.substr(0, text.find(' ')))) return;
    std::string_view number = trim(text.substr(0, colon));
    take_word(number, "part");
    if (number.empty() || !all_digits(number)) return;
    const Integer part = Integer::parse(number);
    if (part >= scope_.size())
      throw Error(tr("there is no part {}; they are 0 to {}", part, scope_.size() - 1));
    scope_ = {static_cast<std::size_t>(part.clamped())};
    text = trim(text.substr(colon + 1));
  }

  [[nodiscard]] std::vector<std::size_t> scope_of(const Game& game) const {
    workspace_.budget().charge(20 * scope_.size());
    std::vector<std::size_t> indices;
    for (const std::size_t index : scope_) {
      if (position_.part(index).game->name() == game.name()) indices.push_back(index);
    }
    return indices;
  }

  void propose(std::size_t index, Option pieces) {
    readings_.attempt([&] { readings_.add(rule_on(position_, index, pieces, workspace_)); });
  }

  void propose_number(std::size_t index, std::size_t place, const Integer& value) {
    const Part part = position_.part(index);
    workspace_.budget().charge(100 + (10 * part.key.size()));
    const Referee* const referee = traits_of(*part.game).referee;
    const std::vector<Integer> key = referee != nullptr
                                         ? referee->with_number(part.key, place, value)
                                         : replaced(part.key, place, value);
    const Part left{.game = part.game, .key = key};
    propose(index, {&left, 1});
  }

  void propose_item(std::size_t index, const ListItem& item, const std::vector<Integer>& values) {
    readings_.attempt(
        [&] { readings_.add(replace_item(position_, index, item, values, workspace_)); });
  }

  // From each item of this size, or of any if that is null. Returns whether there is one.
  bool take_from_items(std::size_t index, const Integer& amount, const Integer* size) {
    bool found = false;
    for (const ListItem& item : list_items(position_.part(index))) {
      if (size != nullptr && item.value != *size) continue;
      found = true;
      if (item.value >= amount) propose_item(index, item, {item.value - amount});
    }
    return found;
  }

  // It ends the game alike in any part that has it.
  Move read_win() {
    const Part win{.game = &win_game(), .key = {}};
    for (const std::size_t index : scope_) {
      if (has_win(position_.part(index), workspace_)) return {position_, index, {&win, 1}};
    }
    throw Error(tr("no move wins at once here"));
  }

  // `2`, `2 from 5` or `2 from both`.
  void read_take(std::string_view text) {
    const std::vector<std::string> words = words_of(lower_case(text));
    if (words.size() != 1 && (words.size() != 3 || words[1] != "from"))
      throw Error(tr("write it as 'take 2', or as 'take 2 from 5' for a heap of 5"));
    const Integer amount = Integer::parse(words[0]);
    const bool both = words.back() == "both";
    const bool any_heap = words.size() == 1 || both;
    const Integer heap = any_heap ? Integer(0) : Integer::parse(words[2]);
    bool found = false;
    for (const std::size_t index : scope_) {
      const Part part = position_.part(index);
      if (!both) found |= take_from_items(index, amount, any_heap ? nullptr : &heap);
      if (!holds_heaps(*part.game) || (both && part.key.size() != 2)) continue;
      for (std::size_t place = 0; place < part.key.size(); ++place) {
        if (!any_heap && part.key[place] != heap) continue;
        found = true;
        if (!both && part.key[place] >= amount)
          readings_.attempt([&] { propose_number(index, place, part.key[place] - amount); });
      }
      if (both && std::min(part.key[0], part.key[1]) >= amount) {
        const std::vector key{part.key[0] - amount, part.key[1] - amount};
        const Part left{.game = part.game, .key = key};
        propose(index, {&left, 1});
      }
    }
    if (readings_.any()) return;
    if (found)
      throw Error(tr("there are not {} to take", counted(amount, "{} stone", "{} stones")));
    if (!any_heap) throw Error(tr("there is no heap of {}", heap));
    throw Error(both ? tr("there is no pair of heaps here") : tr("there are no heaps here"));
  }

  void read_arrow(std::string_view from, std::string_view to) {
    if (from.empty()) return read_result(to);
    if (words_of(from).size() == 1 && words_of(to).size() == 1)
      read_chosen(words_of(concat(from, ' ', to)));
    if (readings_.any_legal()) return;
    read_replacement(from, to);
    if (readings_.any()) return;
    if (is_vertex(unescape_name(from))) throw Error(tr("there is no token on {}", quote(from)));
    const Message place =
        scope_.size() == position_.part_count() ? tr("the position") : tr("part {}", scope_[0]);
    throw Error(all_digits(from) ? tr("{} has no heap of {}", place, Integer::parse(from))
                                 : tr("{} has no {}", place, quote(from)));
  }

  void read_replacement(std::string_view from, std::string_view to) {
    for (const Game* const game : terms_.games()) {
      const std::vector<std::size_t> indices = scope_of(*game);
      std::optional<Position> source;
      Readings ignored;  // The text may well be meant for another game.
      ignored.attempt([&] { source = terms_.read(from, *game); });
      const std::vector<Part> parts = source ? parts_of(*source) : std::vector<Part>{};
      const auto part_at = [&](std::size_t index) { return position_.part(index); };
      const auto is_source = [&](const std::vector<std::size_t>& among) {
        return std::ranges::equal(among, parts, same_part, part_at);
      };
      if (parts.size() > 1 && (is_source(scope_) || is_source(indices))) return read_result(to);
      const auto match = std::ranges::find_if(indices, [&](std::size_t index) {
        return parts.size() == 1 && same_part(part_at(index), parts[0]);
      });
      readings_.attempt([&] {
        if (match != indices.end()) {
          const Position left = terms_.read(to, *game);
          propose(*match, parts_of(left));
        } else if (holds_heaps(*game) && game->key_shape() != KeyShape::heap) {
          read_one_number(indices, from, to);
        }
      });
      if (!readings_.any_legal() && all_digits(from))
        read_one_item(indices, Integer::parse(from), to);
    }
  }

  // `5 -> 2` within a part of several numbers.
  void read_one_number(std::span<const std::size_t> indices, std::string_view from,
                       std::string_view to) {
    std::optional<Integer> heap;
    Readings ignored;
    ignored.attempt([&] { heap = Integer::parse(from); });
    for (const std::size_t index : heap ? indices : indices.first(0)) {
      const Key key = position_.part(index).key;
      for (std::size_t place = 0; place < key.size(); ++place) {
        if (key[place] == heap)
          readings_.attempt([&] { propose_number(index, place, Integer::parse(to)); });
      }
    }
  }

  // `5 -> 2` or `5 -> 2 3` within a list or bag.
  void read_one_item(std::span<const std::size_t> indices, const Integer& from,
                     std::string_view to) {
    for (const std::size_t index : indices) {
      for (const ListItem& item : list_items(position_.part(index))) {
        if (item.value != from) continue;
        readings_.attempt([&] {
          std::vector<Integer> values;
          for (const std::string& word : words_of(to)) values.push_back(Integer::parse(word));
          propose_item(index, item, values);
        });
      }
    }
  }

  void read_chosen(std::span<const std::string> names) {
    if (names.empty() || std::ranges::any_of(names, &std::string::empty)) return;
    for (const std::size_t index : scope_) {
      const Part part = position_.part(index);
      const NamedPlaces* const places = traits_of(*part.game).places;
      if (places == nullptr) continue;
      readings_.attempt([&] {
        if (const auto key = places->after_choosing(part.key, names)) {
          const Part left{.game = part.game, .key = *key};
          propose(index, {&left, 1});
        }
      });
    }
  }

  // Where bare words may name places or what is left, as with coins, they name places.
  void read_words(std::string_view text) {
    const std::vector<std::string> words = words_of(text);
    if (!terms_.names_game(text) && summands_of(text).size() == 1) read_chosen(words);
    if (words.size() == 2 && is_vertex(words[0]) && is_vertex(words[1]) && !readings_.any_legal())
      read_replacement(escape_name(words[0]), escape_name(words[1]));
    if (readings_.any_legal()) return;
    const bool refused_as_places = readings_.any() && !is_vertex(words.at(0));
    if (!refused_as_places || terms_.games().size() > 1) read_result(text, refused_as_places);
  }

  void leave(std::span<const std::size_t> indices, const Position& left) {
    readings_.attempt([&] { readings_.add(move_leaving(position_, indices, left, workspace_)); });
  }

  // What is left of the whole position, or of the parts in one game.
  void read_result(std::string_view text, bool heaps_only = false) {
    if (scope_.size() == 1) {
      const Game& game = *position_.part(scope_[0]).game;
      if (heaps_only && !holds_heaps(game)) return;
      return readings_.attempt([&] {
        const Position left = terms_.read(text, game);
        propose(scope_[0], parts_of(left));
      });
    }
    std::vector<const Game*> implied;
    for (const Term& term : position_.terms()) implied.push_back(&term.game());
    const auto whole = [&](std::string_view terms) {
      readings_.attempt([&] { leave(scope_, terms_.read(terms, implied)); });
    };
    if (summands_of(text).size() > 1) return whole(text);
    const bool named = terms_.names_game(text);
    if (const auto dealt = named ? std::nullopt : dealt_to_terms(text)) return whole(*dealt);
    for (const Game* const game : terms_.games()) {
      if (heaps_only && !holds_heaps(*game)) continue;
      readings_.attempt([&] { read_result_in(*game, text); });
    }
    if (named || !readings_.any()) whole(text);
  }

  void read_result_in(const Game& game, std::string_view text) {
    const Position left = terms_.read(text, game);
    if (left.part_count() > 0 && left.part(0).game->name() != game.name()) return;
    const std::vector<std::size_t> indices = scope_of(game);
    // A lone vertex is where some token goes, and a lone board what one of several becomes.
    if (left.part_count() == 1 && game.key_shape() != KeyShape::heap) {
      for (const std::size_t index : indices) propose(index, parts_of(left));
    } else {
      leave(indices, left);
    }
  }

  // As many numbers as the position has, with a `+` put between its terms.
  [[nodiscard]] std::optional<std::string> dealt_to_terms(std::string_view text) const {
    if (position_.terms().size() == 1) return std::nullopt;
    const std::vector<std::string> words = words_of(text);
    std::size_t used = 0;
    std::string dealt;
    for (const Term& term : position_.terms()) {
      if (term.game().key_shape() == KeyShape::fields ||
          used + term.numbers().size() > words.size())
        return std::nullopt;
      if (used > 0) dealt += " +";
      for (const std::size_t end = used + term.numbers().size(); used < end; ++used)
        dealt += ' ' + (term.game().label_count() > 0 ? escape_name(words[used]) : words[used]);
    }
    return used == words.size() ? std::optional(dealt) : std::nullopt;
  }

  const Position& position_;
  Workspace& workspace_;
  TermReader terms_;
  std::vector<std::size_t> scope_;  // The parts that the move may be in, rising.
  Readings readings_;
};

Move listed_move(const Position& position, const Integer& number, Context& context) {
  constexpr std::size_t most_listed = 100'000;
  if (number == 0 || number > most_listed)
    throw Error(tr("moves are numbered from #1 to at most #{}", most_listed));
  const std::vector<Move> moves =
      legal_moves(position, static_cast<std::size_t>(number.clamped()), context);
  if (moves.size() < number)
    throw Error(
        tr("there is no move #{} among {}", number, counted(moves.size(), "{} move", "{} moves")));
  return moves.back();
}

}  // namespace

Move read_move(const Position& position, std::string_view typed, Context& context) {
  const std::string plain = plain_move_text(position, typed);
  std::string_view text = trim(plain);
  // An item of the list, or its whole line, of which the words count.
  if (const std::string_view item = text.substr(0, text.find(' '));
      item.size() > 1 && item[0] == '#' && all_digits(item.substr(1))) {
    text = trim(text.substr(item.size()));
    if (text.empty()) return listed_move(position, Integer::parse(item.substr(1)), context);
  }
  const Question question(context, /*bounded=*/false);
  return MoveReader(position, question.workspace()).read(text);
}

}  // namespace grundy
