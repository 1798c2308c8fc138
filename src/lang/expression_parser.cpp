#include "lang/expression_parser.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "lang/operators.hpp"

namespace grundy::rules {
namespace {

constexpr std::size_t max_nesting = 64;

}  // namespace

ExpressionParser::Nesting::Nesting(ExpressionParser& parser) : parser_(parser) {
  if (parser.nesting_ == max_nesting)
    parser.tokens_.refuse(parser.tokens_.peek().place,
                          tr("this is nested more than {} deep", max_nesting));
  ++parser.nesting_;
}

void ExpressionParser::count(std::size_t nodes, Place place) {
  if ((nodes_ += nodes) > max_nodes)
    tokens_.refuse(place, tr("there are more than {} terms", max_nodes));
}

Expr ExpressionParser::node(Op op, Place place, std::vector<Expr> args) {
  Expr expr = make(op, std::move(args));
  expr.place = place;
  count(1, place);
  if (expr.depth > max_depth)
    tokens_.refuse(place, tr("this chains more than {} operators", max_depth));
  return expr;
}

Expr ExpressionParser::node(Op op, Place place, Expr a, Expr b) {
  return node(op, place, std::move(make(op, std::move(a), std::move(b)).args));
}

Expr ExpressionParser::expression() {
  const Nesting nesting(*this);
  Expr first = binary(or_level);
  const Place place = tokens_.peek().place;
  return tokens_.accept("..") ? node(Op::range, place, std::move(first), binary(or_level))
                              : std::move(first);
}

// An `if` starts a choice when an `else` answers it. Otherwise it starts a clause.
bool ExpressionParser::at_choice() const {
  if (!tokens_.at("if")) return false;
  for (std::size_t ahead = 1; !tokens_.at("else", ahead); ahead += 1 + tokens_.peek(ahead).span) {
    if (tokens_.peek(ahead).kind == Token::Kind::end || at_clause(ahead) ||
        std::ranges::any_of(std::array{";", ",", ")", "]"},
                            [&](std::string_view closer) { return tokens_.at(closer, ahead); }))
      return false;
  }
  return true;
}

Expr ExpressionParser::conditional() {
  Expr first = expression();
  if (!at_choice()) return first;
  const Nesting nesting(*this);
  const Place place = tokens_.next().place;
  std::vector<Expr> args(3);
  args[1] = std::move(first);
  args[0] = expression();
  tokens_.expect("else");
  args[2] = conditional();
  return node(Op::choose, place, std::move(args));
}

Expr ExpressionParser::binary(std::size_t level) {
  if (level == unary_level) return factor();
  if (level == comparison_level) return comparison();
  if (level == not_level) {
    if (!tokens_.at("not")) return comparison();
    const Nesting nesting(*this);
    const Token& word = tokens_.next();
    if (word.written == "!" && !doubtful_not_ && operator_follows_operand())
      doubtful_not_ = word.place;
    return node(Op::logical_not, word.place, {binary(not_level)});
  }
  Expr left = binary(level + 1);
  while (true) {
    const auto* const found = std::ranges::find_if(
        operators, [&](const Operator& o) { return o.level == level && tokens_.at(o.symbol); });
    if (found == operators.end()) return left;
    const Place place = tokens_.next().place;
    // `n - 1 ^ 3` is a plain xor, but `n + 10^9` is as surely a power as `10^9` is.
    const Token& before = tokens_.behind(2);
    const bool literal = found->op == Op::bit_xor && before.kind == Token::Kind::number &&
                         tokens_.peek().kind == Token::Kind::number &&
                         (left.op == Op::constant || before.value > 1);
    if (literal)
      tokens_.refuse(place, tr("^ is xor; for a power write 10**9 or 1e9, and for the xor put one "
                               "number in parentheses"));
    if (found->op == Op::bit_xor && !doubtful_xor_ &&
        (before.value == 2 || tokens_.peek().value == 2))
      doubtful_xor_ = place;
    left = node(found->op, place, std::move(left), binary(level + 1));
  }
}

// Whether the next operand is followed by an operator that binds more tightly than `not`.
bool ExpressionParser::operator_follows_operand() const {
  std::size_t ahead = 0;
  const auto at_any = [&](std::initializer_list<std::string_view> symbols) {
    return std::ranges::any_of(symbols, [&](std::string_view s) { return tokens_.at(s, ahead); });
  };
  while (at_any({"-", "+", "~"})) ++ahead;
  if (tokens_.peek(ahead).kind != Token::Kind::symbol) ++ahead;
  for (std::size_t open = 0;
       tokens_.peek(ahead).kind != Token::Kind::end && (open > 0 || at_any({"(", "["})); ++ahead) {
    if (at_any({"(", "["})) ++open;
    if (at_any({")", "]"})) --open;
  }
  return ahead > 0 && (at_any({">", ">=", "in", "not"}) ||
                       std::ranges::any_of(operators, [&](const Operator& o) {
                         return o.level > not_level && at_any({o.symbol});
                       }));
}

std::vector<Message> ExpressionParser::warnings() const {
  std::vector<Message> all;
  const auto warn = [&](const std::optional<Place>& place, std::string_view why) {
    if (place) all.push_back(tokens_.source().locate(*place, tr(why)));
  };
  warn(doubtful_xor_,
       translatable(
           "^ is xor, and a power is written **; parentheses around the 2 say that xor is meant"));
  warn(doubtful_not_, translatable("! binds like Python's not, so !k == 2 means !(k == 2), unlike "
                                   "in C++; write !(k == 2) or "
                                   "(!k) == 2 to say which is meant"));
  return all;
}

// `a < b < c` is `a < b and b < c`.
Expr ExpressionParser::comparison() {
  Expr left = binary(comparison_level + 1);
  std::optional<Expr> chain;
  while (true) {
    const Place place = tokens_.peek().place;
    const bool outside = tokens_.at("not") && tokens_.at("in", 1) && tokens_.accept("not");
    if (!chain && tokens_.accept("in")) {
      Expr list = binary(comparison_level + 1);
      if (tokens_.accept(".."))
        list = node(Op::range, place, std::move(list), binary(comparison_level + 1));
      Expr test = node(Op::member, place, std::move(left), std::move(list));
      return outside ? node(Op::logical_not, place, {std::move(test)}) : std::move(test);
    }
    if (outside) tokens_.refuse_next(tr("the end of the comparison"));
    const bool reversed = tokens_.at(">") || tokens_.at(">=");
    const std::string symbol = reversed ? '<' + tokens_.peek().text.substr(1) : tokens_.peek().text;
    const auto* const found = std::ranges::find_if(operators, [&](const Operator& o) {
      return o.level == comparison_level && o.symbol == symbol;
    });
    if (found == operators.end() || tokens_.peek().kind != Token::Kind::symbol)
      return chain ? std::move(*chain) : std::move(left);
    tokens_.next();
    Expr right = binary(comparison_level + 1);
    count(right.size, place);
    Expr test = reversed ? node(found->op, place, right, std::move(left))
                         : node(found->op, place, std::move(left), right);
    chain =
        chain ? node(Op::logical_and, place, std::move(*chain), std::move(test)) : std::move(test);
    left = std::move(right);
  }
}

Expr ExpressionParser::factor() {
  const Place place = tokens_.peek().place;
  if (tokens_.at("-") || tokens_.at("~") || tokens_.at("+")) {
    const Nesting nesting(*this);
    const std::string sign = tokens_.next().text;
    return sign == "+" ? factor() : node(sign == "-" ? Op::negate : Op::invert, place, {factor()});
  }
  Expr base = atom();
  while (tokens_.at("[") || tokens_.at(".")) {
    if (const Token& mark = tokens_.next(); mark.text == "[") {
      base = subscript(std::move(base), mark.place);
      continue;
    }
    const Token& name = tokens_.expect_name(translatable("a method, as in a.count(x)"));
    tokens_.expect("(");
    std::vector<Expr> args = items(")");
    args.insert(args.begin(), std::move(base));
    base = node(Op::apply, name.place, std::move(args));
    base.name = name.text;
    base.value = 1;
  }
  if (!tokens_.at("**")) return base;
  const Nesting nesting(*this);
  const Place stars = tokens_.next().place;
  return node(Op::power, stars, std::move(base), factor());
}

Expr ExpressionParser::subscript(Expr base, Place place) {
  std::vector<Expr> args;
  args.push_back(std::move(base));
  do {
    const bool omitted = tokens_.at(":") || (args.size() > 1 && tokens_.at("]"));
    args.push_back(omitted ? Expr{.op = Op::omitted} : conditional());
  } while (args.size() < 4 && tokens_.accept(":"));
  tokens_.expect("]",
                 tokens_.at(",") ? translatable("a row and a column are written G[r][c]") : "");
  if (args.size() == 2) return node(Op::index, place, std::move(args));
  args.resize(4, {.op = Op::omitted});
  return node(Op::slice, place, std::move(args));
}

// Inside brackets, clauses after an expression make it a list.
Expr ExpressionParser::item() {
  const Place place = tokens_.peek().place;
  if (tokens_.peek().kind == Token::Kind::name && tokens_.at("=", 1) &&
      (tokens_.peek().text == "reverse" || tokens_.peek().text == "default")) {
    const std::string name = tokens_.next().text;
    tokens_.next();
    Expr keyword = node(Op::keyword, place, {conditional()});
    keyword.name = name;
    return keyword;
  }
  Expr first = conditional();
  if (!at_clause()) return first;
  if (tokens_.at("if"))
    tokens_.refuse(tokens_.peek().place, tr("this choice needs its else, as in x if c else y"));
  std::vector<Expr> args = clauses();
  args.insert(args.begin(), std::move(first));
  return node(Op::comprehension, place, std::move(args));
}

std::vector<Expr> ExpressionParser::items(std::string_view closer) {
  std::vector<Expr> all;
  while (!tokens_.accept(closer)) {
    all.push_back(item());
    if (!tokens_.at(closer) && !tokens_.accept(",")) tokens_.refuse_next(tr("',' or '{}'", closer));
  }
  return all;
}

Expr ExpressionParser::atom() {
  const Place place = tokens_.peek().place;
  if (tokens_.at("[") || tokens_.at("(")) {
    const bool round = tokens_.next().text == "(";
    const std::size_t span = tokens_.behind(1).span;
    // `[x for ...]` is the list itself, and `[(x for ...)]` or `[[x for ...]]` a list that holds
    // it.
    const bool wrapped = tokens_.peek().span + 2 == span;
    std::vector<Expr> all = items(round ? ")" : "]");
    const Token& last = tokens_.behind(2);
    const bool lone = all.size() == 1 && (last.kind != Token::Kind::symbol || last.text != ",");
    if (lone && (round || (all[0].op == Op::comprehension && !wrapped))) return std::move(all[0]);
    return node(Op::list, place, std::move(all));
  }
  const Token::Kind kind = tokens_.at("sum") ? Token::Kind::name : tokens_.peek().kind;
  if (kind == Token::Kind::symbol || kind == Token::Kind::end)
    tokens_.refuse_next(tr("a number or a name"));
  const Token& token = tokens_.next();
  Expr leaf = kind == Token::Kind::number   ? number(token.value)
              : kind == Token::Kind::string ? Expr{.op = Op::text}
              : tokens_.accept("(")         ? node(Op::apply, place, items(")"))
                                            : variable({}, 0);
  if (kind != Token::Kind::number) leaf.name = token.text;
  leaf.place = place;
  return leaf;
}

bool ExpressionParser::at_clause(std::size_t ahead) const {
  const Token& token = tokens_.peek(ahead);
  const bool let_pattern = token.kind == Token::Kind::name && token.text == "let" &&
                           tokens_.at("=", ahead + 2 + tokens_.peek(ahead + 1).span) &&
                           tokens_.peek(ahead + 1).span > 0;
  return tokens_.at("for", ahead) || tokens_.at("if", ahead) || tokens_.at_word("let", ahead) ||
         let_pattern;
}

// A name, or names to spread a list over, as in `i, (x, y)`.
Expr ExpressionParser::pattern() {
  const Nesting nesting(*this);
  const Place place = tokens_.peek().place;
  std::vector<Expr> all;
  do {
    if (tokens_.at("(") || tokens_.at("[")) {
      const bool round = tokens_.next().text == "(";
      all.push_back(pattern());
      if (!round && all.back().op == Op::variable) all.back() = node(Op::list, place, {all.back()});
      tokens_.expect(round ? ")" : "]");
    } else {
      const Token& name = tokens_.expect_name(translatable("a name for the value"));
      all.emplace_back(variable(name.text, 0)).place = name.place;
    }
  } while (tokens_.accept(","));
  return all.size() == 1 ? std::move(all[0]) : node(Op::list, place, std::move(all));
}

std::vector<Expr> ExpressionParser::clauses() {
  std::vector<Expr> all;
  while (at_clause()) {
    const Token& word = tokens_.next();
    if (all.size() == max_clauses)
      tokens_.refuse(word.place, tr("a rule has at most {} clauses", max_clauses));
    if (word.text == "if") {
      all.push_back(node(Op::choose, word.place, {expression()}));
      continue;
    }
    const bool loop = word.text == "for";
    Expr names = pattern();
    tokens_.expect(loop ? "in" : "=");
    all.push_back(node(loop ? Op::for_each : Op::let, word.place,
                       loop ? expression() : conditional(), std::move(names)));
  }
  return all;
}

void ExpressionParser::def(Library& library) {
  tokens_.next();
  const Token& name = tokens_.next();
  Def def{.place = name.place, .parameters = {}, .body = {}};
  tokens_.expect("(", translatable("a function starts like def f(x) =, and a constant like L ="));
  while (!tokens_.accept(")")) {
    const Token& parameter = tokens_.expect_name(translatable("a name for the value"));
    if (std::ranges::count(def.parameters, parameter.text) > 0)
      tokens_.refuse(parameter.place, tr("{} is named twice", quote(parameter.text)));
    if (def.parameters.size() == max_parameters)
      tokens_.refuse(parameter.place, tr("there are more than {} parameters", max_parameters));
    def.parameters.push_back(parameter.text);
    if (!tokens_.at(")")) tokens_.expect(",");
  }
  if (!tokens_.accept("="))
    tokens_.refuse_next(quote("="), translatable("a function is written def f(x) = x + 1"));
  def.body = conditional();
  // A `let` after the body names a value for it, as it does for the moves of a rule.
  std::vector<Expr> lets = clauses();
  for (; !lets.empty(); lets.pop_back()) {
    Expr& let = lets.back();
    if (let.op != Op::let)
      tokens_.refuse(let.place, tr("only let may follow the value of a def; a list goes in [ ], "
                                   "and a choice needs its else"));
    let.args.push_back(std::move(def.body));
    def.body = node(Op::let, let.place, std::move(let.args));
  }
  if (!library.defs.emplace(name.text, std::move(def)).second)
    tokens_.refuse(name.place, tr("the function {} is already defined", quote(name.text)));
}

}  // namespace grundy::rules
