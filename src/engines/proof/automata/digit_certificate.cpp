// Not translated: all that is written here is for a program.
#include "engines/proof/automata/digit_certificate.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "engines/proof/automata/digit_law.hpp"
#include "engines/proof/automata/translator.hpp"
#include "lang/printer.hpp"

namespace grundy::proof {
namespace {

constexpr std::string_view certificate_legend =
    R"(; Lines that start with a semicolon are comments. Variables run over 0, 1, 2 and so on.
; false S          The sentence S must be false. It is written in the rule language, with the
;                  laws below and exists(lambda x, y: S). No law holds of a negative number.
; formula L V: S   The law L holds of the variables V where S does.
; automaton L A B  The law L holds of the numbers that the states below accept. Each number is
;                  written greedily, with places U(0) = 1, U(1) = A + min(B, 1) and
;                  U(n + 2) = A U(n + 1) + B U(n), and all are padded with zeros to one length.
;                  From state 1, read the highest place first, one digit of each number in turn.
; state F N0 N1 .. The next state, counting from 0. F is 1 if it accepts, and digit d leads to Nd.
; A law of nimbers holds of a position and its nimber g, or 2 ** g where a comment says so.
)";

class DigitCertificateWriter {
 public:
  std::string laws;

  std::string some(std::span<const std::size_t> slots, const Sentence& body) {
    return concat("exists(lambda ", variables(slots), ": ", sentence(body), ')');
  }

  static std::vector<std::size_t> first_slots(std::size_t count) {
    std::vector<std::size_t> slots;
    while (slots.size() < count) slots.push_back(slots.size());
    return slots;
  }

 private:
  static std::string variables(std::span<const std::size_t> slots) {
    std::vector<std::string> names;
    for (const std::size_t slot : slots) names.push_back(concat('x', slot + 1));
    return join(names, ", ");
  }

  static Expr by_slots(Expr expr) {
    if (expr.op == Op::variable) expr.name = concat('x', expr.value + 1);
    for (Expr& arg : expr.args) arg = by_slots(std::move(arg));
    return expr;
  }

  static std::string term(const Expr& expr) { return rules::print(by_slots(expr)); }

  std::string name_of(const Law& law, std::size_t count) {
    const auto index = std::ranges::find(known_, &law) - known_.begin();
    const std::string name = concat(law.of_nimbers ? "nimber" : "losing", index + 1);
    if (index < std::ssize(known_)) return name;
    known_.push_back(&law);
    laws += law.as_power ? "\n; The nimber g is written as 2 ** g.\n" : "\n";
    if (law.formula) {
      const std::string value =
          law.of_nimbers ? concat('x', count, law.as_power ? " == 2 ** " : " == ") : "";
      laws += concat("formula ", name, ' ', variables(first_slots(count)), ": ", value, '(',
                     term(*law.formula), ")\n");
      return name;
    }
    const Automaton& machine = law.automaton->automaton();
    const auto [a, b] = law.automaton->numeration();
    laws += concat("automaton ", name, ' ', a, ' ', b, '\n');
    // The empty set has no state 1 of its own, so a second dead state stands in.
    for (State line = 0; line < std::max<State>(machine.size(), 2); ++line) {
      const State state = line % machine.size();
      laws += concat("state ", int{machine.accepts[state]});
      for (std::uint32_t digit = 0; digit < machine.radix; ++digit)
        laws += concat(' ', machine.next(state, digit));
      laws += '\n';
    }
    return name;
  }

  std::string sentence(const Sentence& said) {
    using Kind = Sentence::Kind;
    if (said.kind == Kind::test) return concat('(', term(said.args[0]), ')');
    if (said.kind == Kind::exists) return some(said.bound, said.parts[0]);
    if (said.kind == Kind::negation) return concat("(not ", sentence(said.parts[0]), ')');
    std::vector<std::string> all;
    for (const Expr& arg : said.args) all.push_back(term(arg));
    if (said.kind == Kind::law)
      return concat(name_of(*said.law, all.size()), '(', join(all, ", "), ')');
    for (const Sentence& part : said.parts) all.push_back(sentence(part));
    if (all.size() <= 1) return !all.empty() ? all[0] : said.kind == Kind::all ? "1" : "0";
    return concat('(', join(all, said.kind == Kind::all ? " and " : " or "), ')');
  }

  std::vector<const Law*> known_;
};

}  // namespace

std::string digit_certificate(std::span<const Condition> conditions, std::size_t arity) {
  DigitCertificateWriter writer;
  std::string text;
  for (const Condition& condition : conditions) {
    text +=
        concat("\n; To show: ", condition.says, ".\nfalse ",
               writer.some(DigitCertificateWriter::first_slots(arity), condition.failure), '\n');
  }
  return concat(certificate_legend, writer.laws, text);
}

}  // namespace grundy::proof
