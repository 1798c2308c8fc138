// Octal and hexadecimal codes (Guy and Smith, 1956), and the games that have names of their own.
// The digit in place k is a sum: 1, 2, 4 and 8 allow taking k and leaving 0, 1, 2 and 3 heaps.
#include <algorithm>

#include "base/text.hpp"
#include "games/catalog.hpp"
#include "games/heaps/take_and_break.hpp"

namespace grundy {
namespace {

constexpr std::size_t most_code_digits = 1000;
constexpr std::string_view digit_names = "0123456789ABCDEF";

std::shared_ptr<const Game> make_octal(GameRequest& request) {
  if (request.file) throw Error(tr("a code is written out, as in octal:0.137, and is not a file"));
  BreakRule rule = parse_octal_code(request.text);
  std::string name = rule.identity;
  return make_break_game(std::move(name), std::move(rule));
}

constexpr std::string_view by_period =
    translatable("Any size, as the period is proved. Misere play is by search.");
constexpr std::string_view by_table =
    translatable("As far as the table goes: millions of heaps a second. Misere play is by search.");

}  // namespace

BreakRule parse_octal_code(std::string_view code) {
  const auto refuse = [code](const Message& why) {
    throw Error(tr("the code {} {}", quote(code), why));
  };
  const std::size_t point = code.find('.');
  if (point > 1 || code.size() < 2)
    refuse(tr("needs at most one digit and then a point, as in 0.137, .6 or 4.7"));
  std::string digits = concat(point == 0 ? "0" : "", code.substr(0, point), code.substr(point + 1));
  if (digits.size() > most_code_digits + 1) refuse(tr("has over {} digits", most_code_digits));
  digits.resize(std::max<std::size_t>(digits.find_last_not_of('0') + 1, 2), '0');

  BreakRule rule;
  for (std::size_t take = 0; take < digits.size(); ++take) {
    if (digits[take] >= 'a' && digits[take] <= 'f')
      digits[take] = static_cast<char>(digits[take] - 'a' + 'A');
    const std::size_t digit = digit_names.find(digits[take]);
    if (digit == std::string_view::npos) refuse(tr("may hold only the digits 0 to 9 and A to F"));
    if (take == 0 && digit % 4 != 0)
      refuse(
          tr("must start with 0, 4, 8 or C, since a move that takes nothing must split the heap"));
    std::size_t bit = 1;
    for (std::vector<std::uint64_t>* takes :
         {&rule.clears, &rule.leaves, &rule.splits, &rule.triples}) {
      if ((digit & std::exchange(bit, 2 * bit)) != 0) takes->push_back(take);
    }
    if (digit != 0) rule.largest_take = take;
  }
  rule.identity = concat("octal:", digits[0], '.', digits.substr(1));
  return rule;
}

BreakRule unequal_splits() {
  return {.identity = "grundy",
          .clears = {},
          .leaves = {},
          .splits = {0},
          .triples = {},
          .unequal = true};
}

extern constexpr GameEntry octal_entry{
    .info = {.name = "octal",
             .aliases = "hexadecimal 八进制",
             .usage = "octal:CODE HEAP...",
             .rules = translatable(
                 "The digit in place k of CODE says what taking k stones from a heap may leave. It "
                 "is a sum of 1 (nothing), 2 (one heap), 4 (two heaps) and 8 (three heaps)."),
             .theorem = translatable("Nimbers come from a table, until the Guy-Smith theorem "
                                     "proves a period, or Austin's test a period with a saltus."),
             .limits = translatable(
                 "Any size once a period is proved; otherwise as far as the table goes. Misere "
                 "play is by search."),
             .example = "octal:0.137 20"},
    .parameter = Parameter::required,
    .make = make_octal,
    .samples = "octal:0.0 octal:0.31 octal:0.004 octal:4.7 octal:0.106 octal:0.3F octal:C.0A1"};

extern constexpr GameEntry kayles_entry{
    .info = {.name = "kayles",
             .usage = "kayles ROW...",
             .rules = translatable(
                 "Knock down one pin, or two neighbours, in a row of pins. Its code is 0.77."),
             .theorem = translatable("The nimbers have period 12 from heap 71 (Guy, Smith)."),
             .limits = by_period,
             .example = "kayles 10"},
    .make = [](GameRequest& /*request*/) {
      return make_break_game("kayles", parse_octal_code("0.77"));
    }};

extern constexpr GameEntry dawson_entry{
    .info = {.name = "dawson",
             .aliases = "dawson-chess",
             .usage = "dawson ROW...",
             .rules = translatable(
                 "Dawson's chess: take a pin from a row, with its neighbours. Its code is 0.137."),
             .theorem = translatable("The nimbers have period 34 from heap 52 (Guy, Smith)."),
             .limits = by_period,
             .example = "dawson 10"},
    .make = [](GameRequest& /*request*/) {
      return make_break_game("dawson", parse_octal_code("0.137"));
    }};

extern constexpr GameEntry dawson_kayles_entry{
    .info = {.name = "dawson-kayles",
             .usage = "dawson-kayles ROW...",
             .rules = translatable("Knock down two neighbours in a row of pins. Its code is 0.07."),
             .theorem = translatable("The nimbers have period 34 from heap 53 (Guy, Smith)."),
             .limits = by_period,
             .example = "dawson-kayles 10"},
    .make = [](GameRequest& /*request*/) {
      return make_break_game("dawson-kayles", parse_octal_code("0.07"));
    }};

extern constexpr GameEntry officers_entry{
    .info = {.name = "officers",
             .usage = "officers HEAP...",
             .rules = translatable(
                 "Take one stone, and leave the rest as one heap or two. Its code is 0.6."),
             .theorem = translatable("No period is known."),
             .limits = by_table,
             .example = "officers 12"},
    .make = [](GameRequest& /*request*/) {
      return make_break_game("officers", parse_octal_code("0.6"));
    }};

extern constexpr GameEntry grundy_entry{
    .info = {.name = "grundy",
             .usage = "grundy HEAP...",
             .rules = translatable("Grundy's game: split a heap into two unequal heaps."),
             .theorem = translatable("No period is known."),
             .limits = by_table,
             .example = "grundy 12"},
    .make = [](GameRequest& /*request*/) { return make_break_game("grundy", unequal_splits()); }};

}  // namespace grundy
