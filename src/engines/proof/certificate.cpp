// Not translated: all that is written here is code.
//
// A condition says that some sentence has no solution. Where that sentence says "no value of k will
// do", the script says only "none of these few will do". That has at least the same solutions, so
// `unsat` proves the condition whatever the few are, and they need not be trusted.
#include "engines/proof/certificate.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "engines/proof/linear_terms.hpp"

namespace grundy::proof {
namespace {

std::string form(std::string_view head, const std::vector<std::string>& args) {
  return concat('(', head, ' ', join(args, " "), ')');
}

std::string chain(bool all, const std::vector<std::string>& args) {
  if (args.size() > 1) return form(all ? "and" : "or", args);
  return args.empty() ? (all ? "true" : "false") : args[0];
}

class ScriptWriter {
 public:
  explicit ScriptWriter(LinearLogic* logic) : logic_(logic) {}

  std::string block(const Condition& condition, std::size_t arity) {
    for (std::size_t i = 0; i < arity; ++i) declare(i);
    const std::string failure = sentence(condition.failure, /*positive=*/true);
    return concat("\n; To show: ", condition.says, ".\n(set-logic ", quantified_ ? "LIA" : "QF_LIA",
                  ")\n", head_, "(assert ", failure, ")\n(check-sat)\n(reset)\n");
  }

 private:
  const std::string& rename(std::size_t slot) { return names_[slot] = concat('x', ++count_); }
  void declare(std::size_t slot) {
    const std::string& name = rename(slot);
    head_ += concat("(declare-const ", name, " Int) (assert (>= ", name, " 0))\n");
  }

  std::string number(const Expr& expr) {
    if (const std::optional<Integer> value = constant_in(expr))
      return *value < 0 ? form("-", {(0 - *value).to_string()}) : value->to_string();
    const std::vector<Expr>& args = expr.args;
    if (expr.op == Op::variable) return names_.at(static_cast<std::size_t>(expr.value));
    if (is_test(expr)) return form("ite", {truth(expr), "1", "0"});
    if (expr.op == Op::choose)
      return form("ite", {truth(args[0]), number(args[1]), number(args[2])});
    if (expr.op == Op::logical_and) return form("ite", {truth(args[0]), number(args[1]), "0"});
    if (expr.op == Op::logical_or)
      return form("ite", {truth(args[0]), number(args[0]), number(args[1])});
    const std::map<Op, std::string_view> heads{{Op::add, "+"},
                                               {Op::subtract, "-"},
                                               {Op::multiply, "*"},
                                               {Op::divide, "div"},
                                               {Op::modulo, "mod"}};
    return form(heads.at(expr.op), {number(args[0]), number(args[1])});
  }

  std::string truth(const Expr& expr) {
    const std::vector<Expr>& args = expr.args;
    if (expr.op == Op::constant) return chain(expr.value != 0, {});
    if (expr.op == Op::logical_not) return form("not", {truth(args[0])});
    if (expr.op == Op::logical_and || expr.op == Op::logical_or)
      return chain(expr.op == Op::logical_and, {truth(args[0]), truth(args[1])});
    if (expr.op == Op::choose) return form("ite", {truth(args[0]), truth(args[1]), truth(args[2])});
    if (!is_test(expr)) return form("distinct", {number(expr), "0"});
    const std::map<Op, std::string_view> heads{
        {Op::less, "<"}, {Op::less_equal, "<="}, {Op::equal, "="}, {Op::not_equal, "distinct"}};
    return form(heads.at(expr.op), {number(args[0]), number(args[1])});
  }

  std::string obeyed(const Sentence& said) {
    const Law& law = *said.law;
    if (!law.formula || law.as_power) throw OutOfReach(tr("a law in the digits is not linear"));
    const auto [entry, is_new] =
        laws_.emplace(&law, concat(law.of_nimbers ? "nimber" : "losing", laws_.size() + 1));
    const std::size_t arity = said.args.size() - (law.of_nimbers ? 1 : 0);
    if (is_new) {
      std::map<std::size_t, std::string> outer = std::exchange(names_, {});
      std::vector<std::string> parameters;
      for (std::size_t i = 0; i < arity; ++i)
        parameters.push_back(form(names_[i] = concat('p', i + 1), {"Int"}));
      const Expr formula = linearised(*law.formula);
      head_ += concat("(define-fun ", entry->second, " (", join(parameters, " "), ") ",
                      law.of_nimbers ? "Int " + number(formula) : "Bool " + truth(formula), ")\n");
      names_ = std::move(outer);
    }
    std::vector<std::string> args;
    std::vector<std::string> all;
    for (const Expr& arg : said.args)
      all.push_back(form(">=", {args.emplace_back(number(linearised(arg))), "0"}));
    const std::string last = args.back();
    args.resize(arity);
    all.push_back(law.of_nimbers ? form("=", {form(entry->second, args), last})
                                 : form(entry->second, args));
    return chain(/*all=*/true, all);
  }

  std::string some(const Sentence& said, bool positive) {
    const std::map<std::size_t, std::string> outer = names_;
    if (positive && !inside_) {
      for (const std::size_t slot : said.bound) declare(slot);
      std::string body = sentence(said.parts[0], positive);
      names_ = outer;
      return body;
    }
    const bool written_out = !positive && logic_ != nullptr;
    std::set<std::vector<std::string>> choices;
    for (const std::vector<Expr>& choice :
         written_out ? logic_->choices(said) : std::vector<std::vector<Expr>>()) {
      std::vector<std::string> terms;
      for (const Expr& term : choice) terms.push_back(number(term));
      choices.insert(std::move(terms));
    }
    std::vector<std::string> parameters;
    std::vector<std::string> all;
    for (const std::size_t slot : said.bound) {
      parameters.push_back(form(rename(slot), {"Int"}));
      all.push_back(form(">=", {names_[slot], "0"}));
    }
    const bool was_inside = std::exchange(inside_, true);
    all.push_back(sentence(said.parts[0], positive));
    inside_ = was_inside;
    std::vector<std::string> cases;
    for (const std::vector<std::string>& choice : choices) {
      std::vector<std::string> lets;
      for (std::size_t i = 0; i < choice.size(); ++i)
        lets.push_back(form(names_[said.bound[i]], {choice[i]}));
      cases.push_back(concat("\n  (let (", join(lets, " "), ") ", chain(/*all=*/true, all), ')'));
    }
    names_ = outer;
    quantified_ = quantified_ || !written_out;
    return written_out
               ? chain(/*all=*/false, cases)
               : concat("(exists (", join(parameters, " "), ") ", chain(/*all=*/true, all), ')');
  }

  std::string sentence(const Sentence& said, bool positive) {
    using Kind = Sentence::Kind;
    if (said.kind == Kind::test) return truth(linearised(said.args[0]));
    if (said.kind == Kind::law) return obeyed(said);
    if (said.kind == Kind::exists) return some(said, positive);
    if (said.kind == Kind::negation) return form("not", {sentence(said.parts[0], !positive)});
    std::vector<std::string> parts;
    for (const Sentence& part : said.parts) parts.push_back(sentence(part, positive));
    return chain(said.kind == Kind::all, parts);
  }

  LinearLogic* logic_;
  std::string head_;
  std::map<std::size_t, std::string> names_;
  std::map<const Law*, std::string> laws_;
  std::size_t count_ = 0;
  bool inside_ = false;  // Under a variable that is not a constant of the script.
  bool quantified_ = false;
};

}  // namespace

std::string smt_script(std::span<const Condition> conditions, std::size_t arity,
                       LinearLogic* logic) {
  std::string script;
  for (const Condition& condition : conditions)
    script += ScriptWriter(logic).block(condition, arity);
  return script;
}

}  // namespace grundy::proof
