#include "service/notation/field_reader.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "grundy/error.hpp"
#include "model/field_text.hpp"
#include "model/traits.hpp"

namespace grundy {
namespace {

class FieldReader {
 public:
  FieldReader(const Game& game, Scanner& scanner, const NumberReaders& readers)
      : game_(game),
        fields_(traits_of(game).fields),
        scanner_(scanner),
        readers_(readers),
        items_(fields_.size()),
        files_(fields_.size()) {}

  TypedFields read() {
    // After a space, a bracket may start a list or a string.
    if (fields_[0] == Field::number) scanner_.skip_spaces();
    const std::size_t opened_at = scanner_.offset();
    called_ = scanner_.accept("(");
    for (index_ = 0; index_ < fields_.size(); ++index_) {
      scanner_.set_subject(field_in_words(game_, index_));
      read_field();
    }
    scanner_.set_subject({});
    if (called_) close(opened_at);
    return {.key = join_fields(fields_, items_), .spelling = spelling()};
  }

 private:
  void read_field() {
    if (called_) scanner_.skip_spaces();
    if (index_ > 0) scanner_.accept(",;");
    // A shell has taken any quotes off, but the word that they made is still whole.
    word_end_ = called_ ? std::nullopt : scanner_.enter_next_word();
    if (word_end_ == scanner_.offset() && fields_[index_] != Field::number) return;
    if (fields_[index_] == Field::string) return read_string();
    scanner_.skip_spaces();
    if (at_end_of_term()) return leave_out();
    if (fields_[index_] == Field::number) {
      items_[index_].push_back(readers_.number(/*listed=*/false));
    } else {
      read_list();
    }
  }

  [[nodiscard]] bool is_last() const { return index_ + 1 == fields_.size(); }
  [[nodiscard]] bool at_end_of_term() const {
    return scanner_.peek() == Scanner::end || scanner_.at("+)]}");
  }

  void leave_out() const {
    if (may_be_left_out(fields_, index_)) return;
    scanner_.refuse(scanner_.offset(),
                    fields_[index_] == Field::number
                        ? tr("it is missing")
                        : tr("it is missing; write {} for an empty one", quote(empty_field)));
  }

  void close(std::size_t opened_at) {
    scanner_.skip_spaces();
    if (scanner_.accept(")]}")) return;
    if (at_end_of_term()) scanner_.refuse(opened_at, tr("the bracket is not closed"));
    scanner_.refuse(scanner_.offset(),
                    tr("expected a closing bracket, but found {}", quote(scanner_.upcoming())));
  }

  void read_list() {
    const std::size_t opened_at = scanner_.offset();
    if (scanner_.accept(empty_field)) return;
    if (scanner_.accept("([{")) {
      read_items(SIZE_MAX, /*listed=*/true);
      close(opened_at);
    } else if (is_last()) {
      read_items(SIZE_MAX, /*listed=*/false);
    } else if (called_) {
      read_item(/*listed=*/false);
    } else {
      read_items(word_end_.value_or(0), /*listed=*/true);
    }
  }

  // Past `spaced_until`, only a comma carries the list on.
  void read_items(std::size_t spaced_until, bool listed) {
    for (bool more = true; more;) {
      scanner_.skip_spaces();
      if (scanner_.at(",;"))
        scanner_.refuse(scanner_.offset(), tr("a number is missing before the comma"));
      if (at_end_of_term()) return;
      read_item(listed);
      const std::size_t after = scanner_.offset();
      scanner_.skip_spaces();
      const bool spaced = scanner_.offset() < spaced_until;
      if (!spaced) scanner_.move_to(after);
      more = scanner_.accept(",;") || spaced;
    }
  }

  void read_item(bool listed) {
    std::vector<Integer>& items = items_[index_];
    files_[index_].clear();
    if (!scanner_.accept("@")) return items.push_back(readers_.number(listed));
    const bool alone = items.empty();
    const std::string path = readers_.file(items);
    if (alone && items.size() > most_numbers_printed) files_[index_] = '@' + escape_path(path);
  }

  void read_string() {
    if (!word_end_) scanner_.skip_spaces();
    const std::size_t begin = scanner_.offset();
    if (!word_end_ && (scanner_.peek() == Scanner::end || (called_ && scanner_.at(",)"))))
      return leave_out();
    if (is_last() && at_join()) return leave_out();
    const std::string text = scanner_.at("\"'") ? std::string(quoted()) : unquoted();
    try {
      items_[index_] = letters_of(text);
    } catch (const Error& error) {
      scanner_.refuse(begin, error.text());
    }
    if (is_last() && !called_ && text.find('+') != std::string::npos) check_join(begin, text);
  }

  // As in `flip xx+nim 2`, where the string has swallowed the next game's name.
  void check_join(std::size_t begin, std::string_view text) {
    scanner_.skip_spaces();
    if (at_end_of_term()) return;
    scanner_.refuse(begin,
                    tr("{} is one word; put spaces around a '+' that joins games", quote(text)));
  }

  // A lone + joins this term to the next, unless no term follows it. Then it is the string.
  bool at_join() {
    const std::size_t begin = scanner_.offset();
    bool joins = !called_ && word_end_.value_or(0) <= begin + scanner_.upcoming().size() &&
                 scanner_.accept("+") && scanner_.peek() == ' ';
    scanner_.skip_spaces();
    joins = joins && scanner_.peek() != Scanner::end && scanner_.peek() != '+';
    scanner_.move_to(begin);
    return joins;
  }

  std::string_view quoted() {
    const std::size_t begin = scanner_.offset();
    const std::string mark(1, scanner_.peek());
    scanner_.advance();
    const std::string_view text = scanner_.until(mark);
    if (!scanner_.accept(mark)) scanner_.refuse(begin, tr("the quote is not closed"));
    return text;
  }

  std::string unquoted() {
    const std::size_t begin = scanner_.offset();
    if (word_end_) {
      scanner_.move_to(*word_end_);
    } else {
      scanner_.until(called_ ? " ,)" : " ");
    }
    const std::string_view word = scanner_.since(begin);
    return word == empty_field ? "" : unescape_name(word);
  }

  [[nodiscard]] std::string spelling() {
    if (std::ranges::all_of(files_, &std::string::empty)) return {};
    std::vector<std::string> words = files_;
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      if (!words[i].empty()) continue;
      if (fields_[i] == Field::bag) std::ranges::sort(items_[i]);
      words[i] = spell_field(fields_, i, items_[i]);
    }
    std::erase(words, "");
    return join(words, " ");
  }

  const Game& game_;
  Fields fields_;
  Scanner& scanner_;
  const NumberReaders& readers_;
  std::vector<std::vector<Integer>> items_;
  std::vector<std::string> files_;
  bool called_ = false;  // The arguments are in round brackets.
  std::size_t index_ = 0;
  std::optional<std::size_t> word_end_;  // Set if this field starts a word of the command line.
};

}  // namespace

TypedFields read_fields(const Game& game, Scanner& scanner, const NumberReaders& readers) {
  return FieldReader(game, scanner, readers).read();
}

}  // namespace grundy
