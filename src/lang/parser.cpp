#include "lang/parser.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "lang/checker.hpp"
#include "lang/constants.hpp"
#include "lang/evaluator.hpp"
#include "lang/expression_parser.hpp"

namespace grundy::rules {
namespace {

constexpr std::size_t max_games = 1000;

using Overrides = std::map<std::string, std::string>;

struct Text {
  std::vector<std::pair<std::string, Expr>> constants;
  std::vector<WrittenGame> games;
};

class Parser {
 public:
  explicit Parser(Program& program)
      : program_(program), source_(program.source), tokens_(source_), expressions_(tokens_) {}

  Text parse() {
    while (tokens_.peek().kind != Token::Kind::end) {
      if (tokens_.accept(";")) continue;
      if (tokens_.at_word("def")) {
        expressions_.def(*program_.library);
      } else {
        const Token& name =
            tokens_.expect_name(translatable("a rule, such as h(n) -> h(n-k) for k in [1, 3, 4]"));
        tokens_.accept("=") ? constant(name) : rule(name);
      }
      if (tokens_.peek().kind != Token::Kind::end && !tokens_.accept(";")) {
        tokens_.refuse_next(
            tr("the end of the line"),
            tokens_.at(",") || tokens_.at("or")
                ? translatable("moves are separated by |, parts by +, and a list goes in [ ]")
                : "");
      }
    }
    program_.warnings = expressions_.warnings();
    return std::move(text_);
  }

 private:
  void constant(const Token& name) {
    if (!constant_names_.insert(name.text).second)
      source_.refuse(name.place, tr("the constant {} is already defined", quote(name.text)));
    text_.constants.emplace_back(name.text, expressions_.conditional());
  }

  Field field() {
    if (!tokens_.accept(":")) return Field::number;
    const Token& word = tokens_.next();
    // Not translated: these are the language's own words.
    constexpr std::array<std::string_view, 4> words{"int", "list", "bag", "str"};
    const auto* const found = std::ranges::find(words, word.text);
    if (found == words.end())
      source_.refuse(word.place, tr("expected list, bag or str, but found {}", quote(word.text)));
    return static_cast<Field>(found - words.begin());
  }

  void rule(const Token& name) {
    if (is_reserved_function(name.text))
      source_.refuse(name.place,
                     tr("{} is a function, so a game needs another name", quote(name.text)));
    WrittenRule rule;
    rule.place = name.place;
    const bool first = std::ranges::count(text_.games, name.text, &WrittenGame::name) == 0;
    if (first && text_.games.size() == max_games)
      source_.refuse(name.place, tr("there are more than {} games", max_games));
    if (first) text_.games.push_back({.name = name.text, .rules = {}});
    std::vector<WrittenRule>& rules =
        std::ranges::find(text_.games, name.text, &WrittenGame::name)->rules;
    tokens_.expect("(", translatable("a rule starts like h(n) ->, and a constant like L ="));
    while (!tokens_.accept(")")) {
      parameter(rule, first ? Fields() : Fields(rules[0].fields));
      if (!tokens_.at(")")) tokens_.expect(",");
    }
    if (tokens_.at("="))
      source_.refuse(tokens_.peek().place,
                     tr("a rule's moves come after ->, and a function starts with def"));
    tokens_.expect("->");
    do {
      rule.moves.push_back(move());
    } while (tokens_.accept("|"));
    rule.clauses = clauses();
    if (!first && rules[0].fields.size() != rule.fields.size()) {
      source_.refuse(name.place, tr("an earlier rule gives {} {}", name.text,
                                    counted(rules[0].fields.size(), "{} number", "{} numbers")));
    }
    rules.push_back(std::move(rule));
  }

  // A later rule of the game need not repeat the marks of the first.
  void parameter(WrittenRule& rule, Fields earlier) {
    const Token& name = tokens_.expect_name(translatable("a name for one of the game's numbers"));
    if (std::ranges::count(rule.parameters, name.text) > 0)
      source_.refuse(name.place, tr("{} is named twice", quote(name.text)));
    if (rule.parameters.size() == max_parameters)
      source_.refuse(name.place, tr("there are more than {} parameters", max_parameters));
    const std::size_t place = rule.fields.size();
    const bool known = place < earlier.size();
    rule.fields.push_back(known && !tokens_.at(":") ? earlier[place] : field());
    if (known && rule.fields[place] != earlier[place])
      source_.refuse(name.place, tr("the game's first rule marks this parameter otherwise"));
    rule.parameters.push_back(name.text);
  }

  // A game or a variable may be called `win` too, and is then followed by more.
  [[nodiscard]] bool at_win() const {
    return tokens_.peek().kind == Token::Kind::name && tokens_.peek().text == "win" &&
           (tokens_.at("|", 1) || tokens_.at(";", 1) || tokens_.at("+", 1) || tokens_.at(")", 1) ||
            expressions_.at_clause(1) || tokens_.peek(1).kind == Token::Kind::end);
  }

  WrittenMove move() {
    if (!at_win() || tokens_.at("+", 1)) return {.pieces = alternative()};
    tokens_.next();
    return {.pieces = {}, .wins = true};
  }

  std::vector<WrittenPiece> alternative() {
    const ExpressionParser::Nesting nesting(expressions_);
    std::vector<WrittenPiece> pieces;
    do {
      if (at_win())
        source_.refuse(tokens_.peek().place,
                       tr("win ends the whole game, so it is a move by itself"));
      if (!tokens_.accept("end")) pieces.push_back(piece());
    } while (tokens_.accept("+"));
    return pieces;
  }

  // A call that is followed by an operator counts copies, as in len(a) * h(1).
  [[nodiscard]] bool at_part() const {
    const std::size_t after = 2 + tokens_.peek(1).span;
    const bool counts = tokens_.at("*", after) || tokens_.at("**", after) || tokens_.at("[", after);
    if (tokens_.at("sum")) return !counts;
    return tokens_.peek().kind == Token::Kind::name && tokens_.at("(", 1) && !counts &&
           !is_reserved_function(tokens_.peek().text);
  }

  WrittenPiece piece() {
    WrittenPiece piece;
    piece.place = tokens_.peek().place;
    for (bool first = true; !at_part(); first = false) {
      if (tokens_.peek().kind == Token::Kind::end || tokens_.at(";") || expressions_.at_clause())
        tokens_.refuse_next(tr("a move, such as h(n-1) or end"));
      Expr factor = expressions_.factor();
      piece.copies = first ? std::move(factor)
                           : make(Op::multiply, std::move(piece.copies), std::move(factor));
      piece.copies.place = piece.place;
      if (piece.copies.depth > max_depth || !tokens_.accept("*"))
        source_.refuse(piece.place, tr("a move names its game, as in h(n-1), 2 * h(n-1) or end"));
    }
    if (tokens_.accept("sum")) {
      tokens_.expect("(");
      piece.pieces = alternative();
      piece.clauses = clauses();
      tokens_.expect(")");
      return piece;
    }
    piece.place = tokens_.peek().place;
    piece.name = tokens_.next().text;
    tokens_.next();
    piece.args = expressions_.items(")");
    return piece;
  }

  std::vector<Expr> clauses() {
    std::vector<Expr> all = expressions_.clauses();
    if (!all.empty() && tokens_.at("else"))
      tokens_.refuse_next(tr("the end of the rule"),
                          translatable("write a second rule with the opposite condition"));
    return all;
  }

  Program& program_;
  const Source& source_;
  Tokens tokens_;
  ExpressionParser expressions_;
  Text text_;
  std::set<std::string> constant_names_;
};

// Gives the constants their values, in order, and then checks the games.
class Builder {
 public:
  Builder(Program& program, const Overrides& overrides, bool sweeps)
      : program_(program), overrides_(overrides), sweeps_(sweeps) {}

  void build(const FindGame& find_built_in) {
    const Text text = Parser(program_).parse();
    std::vector<std::string_view> declared;
    for (const auto& [name, value] : text.constants) declared.push_back(name);
    const auto is_declared = [&](const std::string& name) {
      return std::ranges::count(declared, name) > 0;
    };
    for (const auto& [name, value] : overrides_) {
      if (!is_declared(name)) program_.constants[name] = set_value(name, value, nullptr, program_);
    }
    Checker checker(program_.source, program_.constants, *program_.library);
    for (const auto& [name, written] : text.constants)
      define(name, constant_value(checker.any(written), program_.source, *program_.library));
    if (text.games.empty())
      throw Error(tr("{} defines no game; write a rule such as h(n) -> h(n-k) for k in [1, 3, 4]",
                     program_.source.name));
    auto used = check_games(text.games, program_, find_built_in);
    used.merge(checker.used_constants);
    for (const auto& [name, value] : overrides_) {
      if (is_declared(name) || used.contains(name)) continue;
      throw Error(tr("there is no constant {} to set{}", quote(name),
                     declared.empty() ? "" : tr("; the constants are {}", join(declared, ", "))));
    }
    std::erase_if(program_.sweeps, [&](const Sweep& sweep) { return !used.contains(sweep.name); });
  }

  /// The last constant that was set to a value of another type, and the type that it had.
  std::optional<std::pair<std::string, Type>> reshaped;
  /// Whether it was a number, set to several. Then a fault lies in one of them.
  bool swept = false;

 private:
  void define(const std::string& name, Expr value) {
    if (const auto other = overrides_.find(name); other != overrides_.end()) {
      Expr set = set_value(name, other->second, &value, program_);
      if (!common_type(value.type, set.type)) {
        reshaped = {name, value.type};
        swept = sweeps_ && value.type.is_number() && set.type == Type::numbers();
        if (swept) set = sweep(name, set);
      }
      value = std::move(set);
    }
    program_.constants.emplace(name, std::move(value));
  }

  Expr sweep(const std::string& name, const Expr& list) {
    std::set<std::int64_t> values;
    std::size_t listed = 0;
    const Charge free = [](std::uint64_t /*work*/) {};
    Evaluator({}, free).each(list, [&](std::int64_t value) {
      values.insert(value);
      return ++listed <= max_variants;
    });
    if (values.empty() || listed > max_variants)
      throw Error(tr("--set {}: a number may be given 1 to {} values", name, max_variants));
    program_.sweeps.push_back({.name = name, .values = {values.begin(), values.end()}});
    return number(*values.begin());
  }

  Program& program_;
  const Overrides& overrides_;
  bool sweeps_;
};

}  // namespace

Program parse_program(Source source, const Overrides& overrides, const FindGame& find_built_in) {
  Program program{.source = source};
  Builder builder(program, overrides, /*sweeps=*/true);
  std::exception_ptr first;
  try {
    builder.build(find_built_in);
    return program;
  } catch (const Error&) {
    if (!builder.reshaped) throw;
    first = std::current_exception();
  }
  // The text's own value may be only a stand-in, with the rules written for the one that is set.
  try {
    program = {.source = source};
    Builder(program, overrides, /*sweeps=*/false).build(find_built_in);
    return program;
  } catch (const Error&) {
    // If the rules are sound without that value, it is to blame. If not, this throws their fault.
    const auto& [name, type] = *builder.reshaped;
    Overrides others = overrides;
    others.erase(name);
    parse_program(std::move(source), others, find_built_in);
    if (builder.swept) std::rethrow_exception(first);
    throw Error(tr("--set {0}: the rules use {0} as {1}, which {2} is not{3}", name,
                   type.described(), quote(overrides.at(name)),
                   type.is(Type::Kind::list) ? tr("; a list is written [1, 3, 4]") : ""));
  }
}

}  // namespace grundy::rules
