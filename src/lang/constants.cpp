#include "lang/constants.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/line_reader.hpp"
#include "io/number_file.hpp"
#include "lang/checker.hpp"
#include "lang/evaluator.hpp"
#include "lang/expression_parser.hpp"

namespace grundy::rules {
namespace {

bool is_lazy(const Expr& expr) {
  return expr.op == Op::range || expr.op == Op::list_call ||
         (expr.op == Op::list && !is_spelled_out(expr));
}

Expr data(Value value, Type type) {
  return {.op = Op::data, .value = value, .type = std::move(type)};
}

Expr written_value(const Source& source, Program& program) {
  Tokens tokens(source);
  ExpressionParser parser(tokens);
  const Expr written = parser.conditional();
  if (!tokens.accept(";") || tokens.peek().kind != Token::Kind::end)
    tokens.refuse_next(tr("one value"), translatable("a list is written [1, 3, 4]"));
  for (Message& warning : parser.warnings()) program.warnings.push_back(std::move(warning));
  return constant_value(Checker(source, program.constants, *program.library).any(written), source,
                        *program.library);
}

// A file holds a value as a rule would write it, or else rows: of numbers, or of letters.
class ConstantFile {
 public:
  ConstantFile(const std::string& path, Program& program)
      : name_(file_name(path)), program_(program) {
    const auto& open_file = budget_.settings().open_file;
    if (!open_file) throw Error(tr("files cannot be read here"));
    Input input = open_file(path);
    if (!input) throw Error(tr("there is no file {}", quote(path)));
    LineReader lines(std::move(input), name_, budget_, /*cut_lines=*/false);
    while (lines.next()) {
      if (!is_text(lines.text()))
        lines.refuse(
            concat(tr("{} is not text", quote(lines.text())), encoding_advice(lines.text())));
      if ((text_ += concat(lines.text(), '\n')).size() > max_items / 2)
        lines.refuse(tr("a constant's file may be at most {} MiB long", max_items >> 21U));
    }
    const std::vector<std::string_view> all = split(text_, '\n');
    for (std::size_t i = 0; i < all.size(); ++i) {
      if (!trim(all[i]).empty()) rows_.push_back({.text = all[i], .line = i + 1});
    }
  }

  Expr value(const Expr* declared) {
    const Type type = declared != nullptr ? declared->type : Type::nothing();
    const Type item = type.is(Type::Kind::list) ? type.item() : type;
    const std::string_view start = trim(text_);
    if (type.is_number() || start.starts_with('"') ||
        (start.starts_with('[') && start.ends_with(']') && !type.is_string() &&
         type != Type::numbers()))
      return written_value({.name = name_, .text = text_}, program_);
    if (type.is_string()) {
      if (rows_.size() > 1)
        refuse(rows_[1], tr("a string is one line; for several, declare the constant as [\"\"]"));
      return data(arena_.string(rows_.empty() ? "" : rows_[0].text), type);
    }
    if (item.is_number()) return numbers();
    if (item.is_string()) return strings();
    if (item.is_sequence()) return rows_of_numbers();
    return undeclared();
  }

 private:
  struct Line {
    std::string_view text;
    std::size_t line;
  };

  [[noreturn]] void refuse(const Line& row, const Message& why) const {
    Source{.name = name_, .text = text_}.refuse({static_cast<std::uint32_t>(row.line), 1}, why);
  }

  static std::vector<std::string_view> cells(std::string_view folded) {
    return tokens_of(folded, " \t,;");
  }
  static bool is_numeric(const Line& row) {
    const std::string folded = fold_width(row.text);
    return folded.find_first_not_of("0123456789- \t,;") == std::string::npos &&
           std::ranges::any_of(folded, is_digit);
  }

  Expr undeclared() {
    if (rows_.empty() || !is_numeric(rows_.back())) return strings();
    const auto is_wide = [](const Line& row) { return cells(fold_width(row.text)).size() > 1; };
    if (rows_.size() > 1 && std::ranges::all_of(rows_, is_wide)) return rows_of_numbers();
    for (const Line& row : rows_) {
      if (const std::string_view digits = trim(row.text);
          digits.size() > 1 && digits[0] == '0' && all_digits(digits)) {
        refuse(row, tr("{} may be a number or a row of letters; to say which, declare the "
                       "constant in the rules as [0] or as [\"\"]",
                       quote(digits)));
      }
    }
    return rows_.size() > 1 && is_wide(rows_.back()) ? rows_of_numbers() : numbers();
  }

  Value narrow(const Integer& number) const {
    if (!number.to_int64())
      throw Error(
          tr("{} does not fit the 64 bits that rules compute in", quote(number.to_string())));
    return number.to_int64().value();
  }

  Expr numbers() {
    std::vector<Integer> all;
    // The text is UTF-8 by now, whatever the file was.
    Budget plain({.on_note = budget_.settings().on_note});
    if (!rows_.empty()) read_number_file(text_input(text_), name_, plain, all);
    const std::span<Value> list = arena_.allocate(all.size());
    std::ranges::transform(all, list.begin(), [&](const Integer& each) { return narrow(each); });
    return data(value_of(list), Type::numbers());
  }

  Expr strings() {
    std::vector<Value> all;
    for (const Line& row : rows_) all.push_back(arena_.string(row.text));
    return data(arena_.copy(all), Type::list_of(Type::string()));
  }

  Expr rows_of_numbers() {
    std::vector<Value> all;
    for (const Line& row : rows_) {
      const std::string folded = fold_width(row.text);
      if (&row == rows_.data() && rows_.size() > 1 &&
          std::ranges::none_of(cells(folded), all_digits) && !is_numeric(row)) {
        budget_.note(tr("{}: the first line is taken for a header: {}", name_, quote(row.text)));
        continue;
      }
      std::vector<Value> numbers;
      try {
        for (const std::string_view cell : cells(folded))
          numbers.push_back(
              narrow(cell[0] == '-' ? 0 - Integer::parse(cell.substr(1)) : Integer::parse(cell)));
      } catch (const Error& error) {
        refuse(row, error.text());
      }
      if (!numbers.empty()) all.push_back(arena_.copy(numbers));
    }
    return data(arena_.copy(all), Type::list_of(Type::numbers()));
  }

  Message name_;
  Program& program_;
  Budget& budget_ = Budget::current();
  Arena& arena_ = program_.library->data.emplace_back();
  std::string text_;
  std::vector<Line> rows_;
};

}  // namespace

Expr constant_value(Expr expr, const Source& source, Library& library) {
  if (is_lazy(expr)) {
    for (Expr& arg : expr.args) arg = constant_value(std::move(arg), source, library);
    return expr;
  }
  if (expr.op == Op::constant || expr.op == Op::data) return expr;
  std::uint64_t spent = 0;
  const Charge charge = [&](std::uint64_t work) {
    constexpr std::uint64_t most_work = 1'000'000'000;
    if ((spent += work) > most_work)
      source.refuse(expr.place, tr("this constant takes too long to compute"));
  };
  try {
    Evaluator evaluator({}, charge);
    const Value value = evaluator.value(expr);
    if (expr.is_list()) library.data.push_back(std::move(evaluator.arena()));
    Expr result = expr.is_list() ? data(value, expr.type) : number(value);
    result.place = expr.place;
    return result;
  } catch (const Fault& fault) {
    source.refuse(fault.place, fault.text());
  } catch (const LimitReached& limit) {
    source.refuse(expr.place, limit.stop().reason);
  }
}

Expr set_value(const std::string& name, const std::string& text, const Expr* declared,
               Program& program) {
  if (text.starts_with('@')) return ConstantFile(text.substr(1), program).value(declared);
  const Source source{.name = tr("the value set for {}", name), .text = text};
  // A shell takes the quotes off a string.
  const bool quoted = text.starts_with('"') || text.starts_with('\'');
  const bool word = !text.empty() && !program.constants.contains(text) && text != "True" &&
                    text != "False" && std::ranges::none_of(fold_width(text), [](char c) {
                      return is_digit(c) || c == '[' || c == '(';
                    });
  if (quoted || !(declared != nullptr ? declared->type.is_string() : word))
    return written_value(source, program);
  if (!is_text(text)) source.refuse({1, 1}, tr("{} is not text", quote(text)));
  return data(program.library->data.emplace_back().string(text), Type::string());
}

}  // namespace grundy::rules
