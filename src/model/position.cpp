#include "grundy/position.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/text_cost.hpp"
#include "grundy/error.hpp"
#include "model/field_text.hpp"
#include "model/sudden_win.hpp"
#include "model/traits.hpp"

namespace grundy {
namespace {

Message describe_arity(Arity arity) {
  if (arity.is_one() || arity.most == SIZE_MAX)
    return tr("at least {}", counted(arity.least, "{} number", "{} numbers"));
  if (arity.least == arity.most) return counted(arity.least, "{} number", "{} numbers");
  return arity.most == arity.least + 1 ? tr("{} or {} numbers", arity.least, arity.most)
                                       : tr("{} to {} numbers", arity.least, arity.most);
}

std::vector<Term> group_parts(Option parts) {
  std::vector<Term> terms;
  for (std::size_t i = 0; i < parts.size();) {
    const Game& game = *parts[i].game;
    std::vector<Integer> numbers;
    do {
      numbers.insert(numbers.end(), parts[i].key.begin(), parts[i].key.end());
    } while (++i < parts.size() && parts[i].game == &game && game.arity().is_one());
    terms.emplace_back(game.shared_from_this(), std::move(numbers));
  }
  return terms;
}

}  // namespace

std::string_view to_string(Convention convention) {
  return convention == Convention::normal ? "normal" : "misere";
}

KeyShape Game::key_shape() const {
  if (notation() != nullptr) return KeyShape::board;
  if (arity_.is_one()) return label_count() > 0 ? KeyShape::vertex : KeyShape::heap;
  return arity_.least == arity_.most ? KeyShape::tuple : KeyShape::list;
}

void Game::validate(Key key) const {
  for (const Integer& number : key) {
    if (number < 0) throw Error(tr("{} takes no negative number, such as {}", name_, number));
    if (label_count() > 0 && number >= label_count()) {
      throw Error(tr("{} numbers its positions from 0 to {}, so {} is not one", name_,
                     label_count() - 1, number));
    }
  }
}

Term::Term(std::shared_ptr<const Game> game, std::vector<Integer> numbers, std::string spelling) {
  if (!game) throw Error(tr("a term needs a game"));
  const Arity arity = game->arity();
  if (numbers.size() < arity.least || (!arity.is_one() && numbers.size() > arity.most)) {
    if (game->label_count() > 0)
      throw Error(
          tr("{} needs the vertex of a token, such as {}", game->name(), quote(game->label(0))));
    throw Error(tr("{} takes {}, not {}", game->name(), describe_arity(arity), numbers.size()));
  }
  if (game->key_shape() == KeyShape::fields) settle_fields(*game, numbers);
  data_ = std::make_shared<const Data>(Data{
      .game = std::move(game), .numbers = std::move(numbers), .spelling = std::move(spelling)});
  for (std::size_t i = 0, count = part_count(); i < count; ++i) data_->game->validate(part(i).key);
}

// NOLINTNEXTLINE(misc-no-recursion): the member of a family is no family itself.
std::string Term::to_string() const {
  if (const PositionFamily* const family = traits_of(game()).members) {
    std::vector<std::string> members;
    for (std::size_t i = 0; i < part_count(); ++i)
      members.push_back(family->member(part(i).key).to_string());
    return join(members, " + ");
  }
  std::string text = game().name();
  if (!data_->spelling.empty()) return text + ' ' + data_->spelling;
  if (const Notation* const notation = game().notation()) {
    const std::string spelled = notation->spell(numbers());
    return spelled.empty() ? text : text + ' ' + spelled;
  }
  if (game().key_shape() == KeyShape::fields)
    return text + spell_fields(traits_of(game()).fields, numbers());
  const bool labelled = game().label_count() > 0;
  for (const Integer& number : numbers()) {
    text += ' ';
    if (labelled) {
      text += escape_name(game().label(number.clamped()));
    } else {
      append_number(text, number);
    }
  }
  return text;
}

Position::Position(std::vector<Term> terms, Convention convention)
    : terms_(std::move(terms)), convention_(convention) {
  for (const Term& term : terms_) ends_.push_back(part_count() + term.part_count());
}

Position::Position(std::shared_ptr<const Game> game, std::vector<Integer> numbers)
    : Position(std::vector{Term(std::move(game), std::move(numbers))}) {}

Position::Position(Option parts) : Position(group_parts(parts)) {}

std::size_t Position::term_of(std::size_t part) const {
  if (part >= part_count()) {
    throw Error(tr("there is no part {} in a position of {}", part,
                   counted(part_count(), "{} part", "{} parts")));
  }
  return static_cast<std::size_t>(std::ranges::upper_bound(ends_, part) - ends_.begin());
}

Part Position::part(std::size_t index) const {
  const std::size_t term = term_of(index);
  return terms_[term].part(term == 0 ? index : index - ends_[term - 1]);
}

std::string Position::to_string() const {
  std::string text = convention_ == Convention::misere ? "misere " : "";
  if (terms_.empty()) return text + "end";
  for (const Term& term : terms_) {
    if (&term != terms_.data()) text += " + ";
    text += term.to_string();
  }
  return text;
}

Position operator+(const Position& left, const Position& right) {
  if (left.convention_ != right.convention_) {
    throw Error(tr("a normal-play position and a misere one cannot be added"));
  }
  std::vector<Term> terms = left.terms_;
  terms.insert(terms.end(), right.terms_.begin(), right.terms_.end());
  return Position(std::move(terms), left.convention_);
}

Move::Move(const Position& position, std::size_t part, Option option)
    : part_(part),
      term_(position.terms_[position.term_of(part)]),
      index_in_term_(part + term_.part_count() - position.ends_[position.term_of(part)]) {
  const Part from = term_.part(index_in_term_);
  if (!only_alters(from, option)) {
    replacement_ = std::make_shared<const Position>(option);
    return;
  }
  std::size_t changed = 0;
  for (std::size_t i = 0; i < from.key.size(); ++i)
    changed += option[0].key[i] != from.key[i] ? 1U : 0U;
  changes_.reserve(changed);
  for (std::size_t i = 0; i < from.key.size(); ++i) {
    if (option[0].key[i] != from.key[i])
      changes_.push_back({.index = i, .value = option[0].key[i]});
  }
}

Position Move::from() const {
  if (!term_.game().arity().is_one()) return Position(std::vector{term_});
  const Part part = term_.part(index_in_term_);
  return Position(Option(&part, 1));
}

Position Move::to() const {
  if (replacement_) return *replacement_;
  const Key key = term_.part(index_in_term_).key;
  std::vector<Integer> numbers(key.begin(), key.end());
  for (const Change& change : changes_) numbers[change.index] = change.value;
  return {term_.game().shared_from_this(), std::move(numbers)};
}

Position Move::apply(const Position& position) const {
  const Part found = position.part(part_);
  const Part expected = term_.part(index_in_term_);
  if (found.game->name() != expected.game->name() || !std::ranges::equal(found.key, expected.key)) {
    throw Error(tr("part {} of {} is not {}", part_, quote(position.to_string()),
                   quote(from().to_string())));
  }
  const Position replacement = to();
  if (is_over(replacement)) return Position({}, position.convention_);
  const std::size_t index = position.term_of(part_);
  const Term& term = position.terms_[index];
  const std::size_t first = position.ends_[index] - term.part_count();
  std::vector<Part> parts;
  for (std::size_t i = 0; i < term.part_count(); ++i) {
    if (first + i != part_) {
      parts.push_back(term.part(i));
      continue;
    }
    for (std::size_t j = 0; j < replacement.part_count(); ++j) parts.push_back(replacement.part(j));
  }
  std::vector<Term> terms = position.terms_;
  const std::vector<Term> regrouped = group_parts(parts);
  terms.insert(terms.erase(terms.begin() + static_cast<std::ptrdiff_t>(index)), regrouped.begin(),
               regrouped.end());
  return Position(std::move(terms), position.convention_);
}

}  // namespace grundy
