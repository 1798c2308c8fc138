#include "laws/guess/evidence.hpp"

#include <algorithm>

namespace grundy::laws {

bool Evidence::has_lists() const {
  return std::ranges::count(fields, Field::number) != std::ssize(fields);
}

StatedLaw::StatedLaw(std::string text, const Evidence& evidence, Budget& budget,
                     const rules::Program* program)
    : text_(std::move(text)), evidence_(evidence), budget_(budget), rules_(program) {}

const rules::Formula& StatedLaw::formula_for(std::span<const std::int64_t> variables) const {
  auto& [program, formula] = read_[{variables.begin(), variables.end()}];
  if (formula) return *formula;
  budget_.charge(20'000 + (500 * text_.size()));
  if (rules_ != nullptr) {
    program.constants = rules_->constants;
    program.library = rules_->library;
  }
  for (std::size_t i = 0; i < variables.size(); ++i)
    program.constants.insert_or_assign(evidence_.names[i], number(variables[i]));
  return formula.emplace(
      rules::Source{.name = {}, .text = text_},
      rules::Formula::Scope{.names = std::span(evidence_.names).subspan(variables.size()),
                            .fields = evidence_.has_lists()
                                          ? Fields(evidence_.fields).subspan(variables.size())
                                          : Fields(),
                            .program = &program},
      evidence_.is_test);
}

std::optional<std::int64_t> StatedLaw::at(std::span<const std::int64_t> numbers) const {
  // A wrong law may call itself for ever.
  constexpr std::uint64_t most_work = 2'000'000;
  std::uint64_t work = 200;
  const rules::Charge charge = [&work](std::uint64_t more) {
    if ((work += more) > most_work) throw rules::Fault({}, {});
  };
  key_.assign(numbers.begin() + std::ptrdiff_t(evidence_.variables), numbers.end());
  std::optional<std::int64_t> value;
  try {
    const rules::Formula& formula = formula_for(numbers.first(evidence_.variables));
    attempt([&] { value = formula.at(key_, charge); });
  } catch (const rules::Fault&) {
    value.reset();
  } catch (const Error&) {
    value.reset();
  }
  budget_.charge(work);
  return value;
}

const Observation* StatedLaw::misfit() const {
  for (const std::vector<Observation>* const all : {&evidence_.table, &evidence_.further}) {
    const auto wrong =
        std::ranges::find_if(*all, [&](const Observation& at) { return !gives(at); });
    if (wrong != all->end()) return &*wrong;
  }
  return nullptr;
}

}  // namespace grundy::laws
