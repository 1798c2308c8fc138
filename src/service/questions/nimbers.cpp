// Nimber arithmetic as a question: its words, its limits and its answer.
#include "grundy/nimbers.hpp"

#include <algorithm>
#include <array>

#include "base/nim_field.hpp"
#include "base/number_text.hpp"
#include "base/text.hpp"
#include "io/line_reader.hpp"
#include "io/number_file.hpp"
#include "solve/workspace.hpp"

namespace grundy {
namespace {

constexpr std::array<std::string_view, 4> operation_names{"sum", "product", "inverse", "power"};

Integer read_operand(std::string_view text) {
  if (text.size() > 1 && text[0] == '-') return 0 - Integer::parse(text.substr(1));
  const std::string_view number = text.size() > 1 && text[0] == '*' ? text.substr(1) : text;
  // Here a sum or a product could well mean that of nimbers. A power is written with two stars.
  const auto stars = static_cast<std::size_t>(std::ranges::count(number, '*'));
  if (stars != (number.find("**") == std::string_view::npos ? 0 : 2) ||
      number.find('+') != std::string_view::npos) {
    throw Error(
        tr("{} is ambiguous: it may be arithmetic of numbers or of nimbers; give each number "
           "apart, as in 'product 2 3'",
           quote(text)));
  }
  return Integer::evaluate(number);
}

void read_operand_file(const std::string& path, Budget& budget, std::vector<Integer>& numbers) {
  if (!budget.settings().open_file) throw Error(tr("files cannot be read here"));
  Input input = budget.settings().open_file(path);
  if (!input) throw Error(tr("there is no file {}", quote(path)));
  read_number_file(std::move(input), file_name(path), budget, numbers);
}

Integer operate(NimberOperation operation, Key numbers, Budget& budget) {
  const auto require = [&](bool suits, const Message& what) {
    if (suits) return;
    throw Error(tr("a nimber {} takes {}, but was given {}", to_string(operation), what,
                   counted(numbers.size(), "{} number", "{} numbers")));
  };
  if (operation == NimberOperation::inverse) {
    require(numbers.size() == 1, tr("one number"));
    return nim_inverse(numbers[0], budget);
  }
  if (operation == NimberOperation::power) {
    require(numbers.size() == 2, tr("a base and an exponent"));
    return nim_power(numbers[0], numbers[1], budget);
  }
  require(!numbers.empty(), tr("one number or more"));
  const bool sum = operation == NimberOperation::sum;
  Integer result = sum ? 0 : 1;
  for (const Integer& number : numbers) {
    budget.charge(1 + extra_bytes(result));
    result = sum ? nim_sum(result, number) : nim_product(result, number, budget);
  }
  return result;
}

}  // namespace

std::string_view to_string(NimberOperation operation) {
  return operation_names.at(static_cast<std::size_t>(operation));
}

NimberOperation parse_nimber_operation(std::string_view name) {
  const std::string plain = lower_case(fold_width(name));
  for (std::size_t i = 0; i < operation_names.size(); ++i) {
    if (plain == operation_names[i]) return static_cast<NimberOperation>(i);
  }
  throw Error(tr("there is no operation called {}{}; the operations are {}", quote(name),
                 suggestion(plain, operation_names), join(operation_names, ", ")));
}

std::vector<Integer> parse_nimbers(std::span<const std::string> words, Context& context) {
  const Question question(context, /*bounded=*/false);
  Budget& budget = question.workspace().budget();
  std::vector<Integer> numbers;
  Reservation memory(budget, translatable("the numbers"));
  for (const std::string& word : words) {
    if (word.starts_with('@')) {
      read_operand_file(word.substr(1), budget, numbers);
      continue;
    }
    const std::string plain = fold_width(word);
    for (const std::string_view chain : tokens_of(plain, " \t\r\n")) {
      check_commas(chain, /*listed=*/false);
      for (const std::string_view text : tokens_of(chain, ",")) {
        numbers.push_back(read_operand(text));
        memory.add(extra_bytes(numbers.back()));
        budget.charge(work_to_read(numbers.back()));
      }
    }
  }
  return question.prepared(std::move(numbers));
}

NimberAnswer nim_calculate(NimberOperation operation, std::span<const Integer> numbers,
                           Context& context) {
  const Question question(context, /*bounded=*/false);
  NimberAnswer answer;
  answer.operation = operation;
  answer.stop =
      attempt([&] { answer.nimber = operate(operation, numbers, question.workspace().budget()); });
  return answer;
}

}  // namespace grundy
