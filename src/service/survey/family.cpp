#include "service/survey/family.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "games/catalog.hpp"

namespace grundy::surveys {
namespace {

constexpr std::string_view code_digits = "0123456789ABCDEF";
constexpr std::string_view of_mark = "-of-";
constexpr std::uint64_t most_places = 1000;
constexpr std::uint64_t most_amounts = 1000;
constexpr std::uint64_t largest_amount = 1'000'000;
// Each takes memory, unlike the games of a pattern.
constexpr std::size_t most_members = 10'000'000;

// Capped as `capped_product` is. With n up to `largest_amount`, no step overflows.
std::uint64_t binomial(std::uint64_t n, std::uint64_t k) {
  if (k > n) return 0;
  std::uint64_t result = 1;
  for (std::uint64_t i = 0; i < std::min(k, n - k); ++i) {
    result = result * (n - i) / (i + 1);
    if (result > most_games) return most_games + 1;
  }
  return result;
}

// The digits of `0-37` or `04`, in rising order. Empty if it is no such list.
std::string digit_class(std::string_view text) {
  const auto value = [&](std::size_t at) {
    return std::string_view("0123456789abcdef").find(text[at]);
  };
  unsigned chosen = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == ',') continue;
    const std::size_t first = value(at);
    if (at + 2 < text.size() && text[at + 1] == '-') at += 2;
    const std::size_t last = value(at);
    if (last == std::string_view::npos || first > last) return {};
    chosen |= (2U << last) - (1U << first);
  }
  std::string digits;
  for (std::size_t digit = 0; digit < code_digits.size(); ++digit) {
    if (((chosen >> digit) & 1U) != 0) digits += code_digits[digit];
  }
  return digits;
}

std::string code_at(const std::vector<std::string>& digits, std::uint64_t index) {
  std::string code(digits.size(), '0');
  for (std::size_t place = digits.size(); place-- > 0; index /= digits[place].size())
    code[place] = digits[place][index % digits[place].size()];
  code.resize(std::max<std::size_t>(code.find_last_not_of('0') + 1, 2), '0');
  return code.insert(1, ".");
}

// The set of `amounts` amounts up to `most` that has `later` sets after it in dictionary order.
// Counted from the end, that is the combinatorial number system.
void append_set(std::uint64_t amounts, std::uint64_t choices, std::uint64_t most,
                std::uint64_t later, std::string& text) {
  for (std::uint64_t left = amounts; left > 0; --left) {
    std::uint64_t above = left - 1;
    while (choices - above > 1) {
      const std::uint64_t middle = (above + choices) / 2;
      (binomial(middle, left) <= later ? above : choices) = middle;
    }
    later -= binomial(above, left);
    choices = above;
    text += std::to_string(most - above);
    if (left > 1) text += ',';
  }
}

}  // namespace

std::uint64_t capped_product(std::uint64_t a, std::uint64_t b) {
  return b != 0 && a > most_games / b ? most_games + 1 : a * b;
}

void refuse_size(const Message& what) {
  throw Error(tr("{} has more games than the limit of 10^12", what));
}

void Family::read_codes(std::string_view pattern, Member& member) {
  const auto refuse = [pattern](std::string_view why) { throw Error(tr(why, quote(pattern))); };
  std::vector<std::string>& digits = member.digits;
  bool point = false;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '.' && !point && digits.size() <= 1) {
      point = true;
      digits.resize(1, "0");
      continue;
    }
    if (pattern[at] == '?') {
      digits.emplace_back(point ? "01234567" : "04");
    } else if (pattern[at] == '[') {
      const std::size_t close = pattern.find(']', at);
      if (close == std::string_view::npos)
        refuse(translatable("the pattern {} has a bracket that is not closed"));
      digits.push_back(digit_class(pattern.substr(at + 1, close - at - 1)));
      at = close;
    } else {
      digits.push_back(digit_class(pattern.substr(at, 1)));
    }
    if (!point && digits.size() > 1) break;
    if (digits.back().empty())
      refuse(
          translatable("the pattern {} may hold only digits, ? for any octal digit, and choices "
                       "such as [137] or [0-F]"));
    if (digits.size() > most_places + 1)
      throw Error(tr("the pattern {} has over {} digits", quote(pattern), most_places));
    member.size = capped_product(member.size, digits.back().size());
  }
  if (!point)
    refuse(translatable(
        "the pattern {} needs at most one digit and then a point, as in 0.?? or [04].7?"));
  if (digits[0].find_first_not_of("048C") != std::string::npos)
    refuse(
        translatable("the pattern {} must start with 0, 4, 8 or C, since a move that takes nothing "
                     "must split the heap"));
  member.prefix += "octal:";
}

void Family::read_sets(std::string_view text, Member& member) {
  const std::size_t mark = text.find(of_mark);
  if (mark == std::string_view::npos)
    throw Error(
        tr("{} is no family of sets; subtract:3-of-200 means all the sets of 3 amounts up to 200",
           quote(text)));
  const std::string_view range = text.substr(mark + of_mark.size());
  const std::size_t dots = range.find("..");
  const bool from_one = dots == std::string_view::npos;
  member.amounts = Integer::parse(text.substr(0, mark)).clamped();
  member.least = from_one ? 1 : Integer::parse(range.substr(0, dots)).clamped();
  member.most = Integer::parse(from_one ? range : range.substr(dots + 2)).clamped();
  if (member.amounts == 0 || member.amounts > most_amounts)
    throw Error(tr("{}: a set has from 1 to {} amounts", quote(text), most_amounts));
  if (member.least == 0 || member.most > largest_amount)
    throw Error(tr("{}: the amounts must lie between 1 and {}", quote(text), largest_amount));
  if (member.most < member.least || member.most - member.least + 1 < member.amounts)
    throw Error(tr("{} is empty, as there are too few amounts to choose from", quote(text)));
  member.size = binomial(member.most - member.least + 1, member.amounts);
}

void Family::add(std::string_view text, Convention convention, Context& context) {
  const std::string folded = lower_case(fold_width(text));
  const std::size_t colon = folded.find(':');
  const std::vector<std::string_view> names =
      tokens_of(std::string_view(folded).substr(0, colon), " \t");
  const bool misere = names.size() == 2 && (names[0] == "misere" || names[0] == "misère");
  const GameEntry* const entry = colon != std::string::npos && (names.size() == 1 || misere)
                                     ? find_game(names.back())
                                     : nullptr;
  const std::string_view parameter = trim(std::string_view(folded).substr(colon + 1));
  const std::string_view kind =
      entry == nullptr || parameter.starts_with('@') ? "" : entry->info.name;
  const auto holds = [&](std::string_view piece) {
    return parameter.find(piece) != std::string_view::npos;
  };

  Member member{.prefix = misere || convention == Convention::misere ? "misere " : ""};
  if (kind == "octal" && (holds("?") || holds("["))) {
    read_codes(parameter, member);
  } else if ((kind == "subtract" || kind == "all-but") &&
             (holds("?") || (holds(of_mark) && is_digit(parameter[0])))) {
    read_sets(parameter, member);
    member.prefix += concat(kind, ':');
  } else {
    const GameChoice choice = parse_game(text, context);
    const std::string& name = choice.game->name();
    if (!choice.game->arity().is_one() || choice.game->label_count() > 0)
      throw Error(tr("{} has no period to find: it is not a game of single heaps", name));
    if (name.find('@') != std::string::npos)
      throw Error(tr("{} is too long to write out, so a row could not name it", name));
    if (choice.convention == Convention::misere) member.prefix = "misere ";
    member.prefix += name;
  }
  if (member.size > most_games) refuse_size(quote(text));
  push(std::move(member));
}

void Family::add_checked(std::string name) { push({.prefix = std::move(name)}); }

void Family::push(Member member) {
  if (members_.size() == most_members)
    throw Error(tr("the family lists more than the limit of {} games", most_members));
  member.begin = size_;
  size_ += member.size;
  if (size_ > most_games) refuse_size(tr("the family"));
  members_.push_back(std::move(member));
}

std::string Family::game(std::uint64_t index) const {
  const Member& member = *std::prev(std::ranges::upper_bound(members_, index, {}, &Member::begin));
  index -= member.begin;
  std::string name = member.prefix;
  if (!member.digits.empty()) name += code_at(member.digits, index);
  append_set(member.amounts, member.most - member.least + 1, member.most, member.size - 1 - index,
             name);
  return name;
}

std::string Family::identity() const {
  std::string text;
  for (const Member& member : members_) {
    text += member.prefix + join(member.digits, "|");
    if (member.amounts > 0)
      text += concat(member.amounts, of_mark, member.least, "..", member.most);
    text += '\n';
  }
  return text;
}

}  // namespace grundy::surveys
