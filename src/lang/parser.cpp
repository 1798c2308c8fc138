#include "lang/parser.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "lang/evaluator.hpp"
#include "lang/expression_parser.hpp"

namespace grundy::rules {
namespace {

constexpr std::size_t max_clauses = 32;
constexpr std::size_t max_parameters = 64;
constexpr std::size_t max_games = 1000;

bool is_function(std::string_view name) {
  return std::ranges::count(functions(), name, &Function::name) +
             std::ranges::count(list_functions(), name, &ListFunction::name) >
         0;
}

// Reduces every number in a constant to its value.
void fold(Expr& expr, const Source& source) {
  if (expr.is_list()) {
    for (Expr& arg : expr.args) fold(arg, source);
    return;
  }
  std::uint64_t spent = 0;
  const Charge charge = [&](std::uint64_t work) {
    constexpr std::uint64_t most_work = 10'000'000;
    if ((spent += work) > most_work)
      source.refuse(expr.place, tr("this constant takes too long to compute"));
  };
  try {
    const Place place = expr.place;
    expr = number(Evaluator({}, charge).value(expr));
    expr.place = place;
  } catch (const Fault& fault) {
    source.refuse(fault.place, fault.text());
  }
}

class Parser {
 public:
  Parser(Program& program, const std::map<std::string, std::string>& overrides,
         const FindGame& find_built_in)
      : program_(program),
        source_(program.source),
        overrides_(overrides),
        find_built_in_(find_built_in),
        tokens_(source_),
        expressions_(tokens_) {}

  void parse() {
    while (tokens_.peek().kind != Token::Kind::end) {
      if (tokens_.accept(";")) continue;
      const Token& name =
          tokens_.expect_name(translatable("a rule, such as h(n) -> h(n-k) for k in [1, 3, 4]"));
      tokens_.accept("=") ? constant(name) : rule(name);
      if (tokens_.peek().kind != Token::Kind::end && !tokens_.accept(";")) {
        tokens_.refuse_next(
            tr("the end of the line"),
            tokens_.at(",") || tokens_.at("or")
                ? translatable("moves are separated by |, parts by +, and a list goes in [ ]")
                : "");
      }
    }
    for (const auto& [name, value] : overrides_) {
      if (program_.constants.contains(name)) continue;
      std::vector<std::string_view> known;
      for (const auto& entry : program_.constants) known.push_back(entry.first);
      throw Error(tr("there is no constant {} to set{}", quote(name),
                     known.empty() ? "" : tr("; the constants are {}", join(known, ", "))));
    }
    if (program_.games.empty())
      throw Error(tr("{} defines no game; write a rule such as h(n) -> h(n-k) for k in [1, 3, 4]",
                     source_.name));
    keep_warnings(expressions_);
    // Built-in games are added on the way, so the rules are taken out while they are resolved.
    for (const Definition& game : program_.games)
      arities_.push_back(game.rules[0].parameters.size());
    for (std::size_t game = 0; game < arities_.size(); ++game) {
      std::vector<Rule> rules = std::move(program_.games[game].rules);
      for (Rule& each : rules) resolve(each);
      program_.games[game].rules = std::move(rules);
    }
  }

  /// The constants that were set to a list in place of a number, or the reverse.
  std::vector<std::string> reshaped;

 private:
  void keep_warnings(const ExpressionParser& parser) {
    for (Message& warning : parser.warnings()) program_.warnings.push_back(std::move(warning));
  }

  Expr constant_value(Tokens& tokens, ExpressionParser& parser) const {
    Expr value = parser.expression();
    const auto other = program_.constants.find(value.op == Op::variable ? value.name : "");
    parser.resolve(
        value, {}, program_.constants,
        value.is_list() || (other != program_.constants.end() && other->second.is_list()));
    fold(value, tokens.source());
    return value;
  }

  void constant(const Token& name) {
    if (program_.constants.contains(name.text))
      source_.refuse(name.place, tr("the constant {} is already defined", quote(name.text)));
    Expr value = constant_value(tokens_, expressions_);
    if (const auto other = overrides_.find(name.text); other != overrides_.end()) {
      const Source source{.name = tr("the value set for {}", name.text), .text = other->second};
      Tokens tokens(source);
      ExpressionParser parser(tokens);
      const bool was_list = value.is_list();
      value = constant_value(tokens, parser);
      keep_warnings(parser);
      if (!tokens.accept(";") || tokens.peek().kind != Token::Kind::end)
        tokens.refuse_next(tr("one value"), translatable("a list is written [1, 3, 4]"));
      if (value.is_list() != was_list) reshaped.push_back(name.text);
    }
    program_.constants.emplace(name.text, std::move(value));
  }

  void rule(const Token& name) {
    if (is_function(name.text))
      source_.refuse(name.place,
                     tr("{} is a function, so a game needs another name", quote(name.text)));
    Rule rule;
    rule.place = name.place;
    tokens_.expect("(", translatable("a rule starts like h(n) ->, and a constant like L ="));
    while (!tokens_.accept(")")) {
      const Token& parameter =
          tokens_.expect_name(translatable("a name for one of the game's numbers"));
      if (std::ranges::count(rule.parameters, parameter.text) > 0)
        source_.refuse(parameter.place, tr("{} is named twice", quote(parameter.text)));
      if (rule.parameters.size() == max_parameters)
        source_.refuse(parameter.place, tr("a game has at most {} numbers", max_parameters));
      rule.parameters.push_back(parameter.text);
      if (!tokens_.at(")")) tokens_.expect(",");
    }
    if (tokens_.at("=")) source_.refuse(tokens_.peek().place, tr("a rule's moves come after ->"));
    tokens_.expect("->");
    do {
      rule.alternatives.push_back(alternative());
    } while (tokens_.accept("|"));
    rule.clauses = clauses();

    auto game = std::ranges::find(program_.games, name.text, &Definition::name);
    if (game == program_.games.end()) {
      if (program_.games.size() == max_games)
        source_.refuse(name.place, tr("there are more than {} games", max_games));
      game = program_.games.insert(game, {.name = name.text, .rules = {}});
    } else if (const std::size_t arity = game->rules[0].parameters.size();
               arity != rule.parameters.size()) {
      source_.refuse(name.place, tr("an earlier rule gives {} {}", name.text,
                                    counted(arity, "{} number", "{} numbers")));
    }
    game->rules.push_back(std::move(rule));
  }

  std::vector<Piece> alternative() {
    const ExpressionParser::Nesting nesting(expressions_);
    std::vector<Piece> pieces;
    do {
      if (!tokens_.accept("end")) pieces.push_back(piece());
    } while (tokens_.accept("+"));
    return pieces;
  }

  Piece piece() {
    Piece piece;
    piece.place = tokens_.peek().place;
    const auto at_game = [&] {
      return tokens_.peek().kind == Token::Kind::name && tokens_.at("(", 1) &&
             !is_function(tokens_.peek().text);
    };
    for (bool first = true; !at_game() && !tokens_.at("sum"); first = false) {
      if (tokens_.peek().kind == Token::Kind::end || tokens_.at(";") || tokens_.at("for") ||
          tokens_.at("if"))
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

  std::vector<Clause> clauses() {
    std::vector<Clause> all;
    while (tokens_.at("for") || tokens_.at("if")) {
      if (all.size() == max_clauses)
        source_.refuse(tokens_.peek().place, tr("a rule has at most {} clauses", max_clauses));
      Clause& clause = all.emplace_back();
      if (tokens_.next().text == "for") {
        clause.kind = Clause::Kind::loop;
        clause.name = tokens_.expect_name(translatable("a name to loop with")).text;
        tokens_.expect("in");
      }
      clause.expr = expressions_.expression();
    }
    if (!all.empty() && tokens_.at("else"))
      tokens_.refuse_next(tr("the end of the rule"),
                          translatable("write a second rule with the opposite condition"));
    return all;
  }

  void resolve(std::vector<Clause>& all, std::vector<std::string>& scope, std::size_t& slots) {
    for (Clause& clause : all) {
      expressions_.resolve(clause.expr, scope, program_.constants, clause.is_loop());
      if (!clause.is_loop()) continue;
      if (std::ranges::count(scope, clause.name) > 0)
        source_.refuse(clause.expr.place, tr("{} is already in use, so the loop needs another name",
                                             quote(clause.name)));
      if (scope.size() == max_parameters + max_clauses)
        source_.refuse(clause.expr.place, tr("there are too many nested loops"));
      clause.slot = scope.size();
      scope.push_back(clause.name);
    }
    slots = std::max(slots, scope.size());
  }

  void resolve(Piece& piece, std::vector<std::string> scope, std::size_t& slots) {
    expressions_.resolve(piece.copies, scope, program_.constants, /*list=*/false);
    resolve(piece.clauses, scope, slots);
    for (Piece& inner : piece.pieces) resolve(inner, scope, slots);
    for (Expr& arg : piece.args)
      expressions_.resolve(arg, scope, program_.constants, /*list=*/false);
    if (piece.name.empty()) return;

    std::vector<Definition>& games = program_.games;
    piece.game = static_cast<std::size_t>(std::ranges::find(games, piece.name, &Definition::name) -
                                          games.begin());
    if (piece.game == games.size()) {
      std::shared_ptr<const Game> built_in = find_built_in_(piece.name);
      std::vector<std::string_view> names;
      for (const Definition& game : games) names.push_back(game.name);
      if (!built_in)
        source_.refuse(piece.place, tr("there is no rule for a game called {}{}", quote(piece.name),
                                       suggestion(piece.name, names)));
      games.push_back({.name = piece.name, .rules = {}, .built_in = std::move(built_in)});
    }
    const Arity arity = piece.game < arities_.size()
                            ? Arity{arities_[piece.game], arities_[piece.game]}
                            : games[piece.game].built_in->arity();
    if (piece.args.size() < arity.least || piece.args.size() > arity.most) {
      source_.refuse(piece.place,
                     tr("{} takes {}, not {}", piece.name,
                        counted(arity.least, "{} number", "{} numbers"), piece.args.size()));
    }
  }

  void resolve(Rule& rule) {
    std::vector<std::string> scope = rule.parameters;
    resolve(rule.clauses, scope, rule.slots);
    for (std::vector<Piece>& pieces : rule.alternatives) {
      for (Piece& piece : pieces) resolve(piece, scope, rule.slots);
    }
    if (rule.alternatives.size() > 1 && !rule.clauses.empty()) warn_of_shared_clauses(rule);
  }

  // An alternative that uses no loop's name was probably meant to stand without the clauses.
  void warn_of_shared_clauses(const Rule& rule) {
    const auto ignores_loops = [&](const std::vector<Piece>& pieces) {
      std::vector<bool> used(rule.slots);
      for (const Piece& piece : pieces) {
        if (piece.name.empty()) return false;
        note_variables(piece.copies, used);
        for (const Expr& arg : piece.args) note_variables(arg, used);
      }
      return std::none_of(used.begin() + std::ssize(rule.parameters), used.end(), std::identity{});
    };
    constexpr std::size_t most_warnings = 10;
    if (program_.warnings.size() >= most_warnings ||
        std::ranges::none_of(rule.alternatives, ignores_loops))
      return;
    program_.warnings.push_back(source_.locate(
        rule.clauses[0].expr.place,
        tr("this clause governs every move of the rule, not just the last; if that is "
           "not meant, give the others a rule of their own")));
  }

  Program& program_;
  const Source& source_;
  const std::map<std::string, std::string>& overrides_;
  const FindGame& find_built_in_;
  Tokens tokens_;
  ExpressionParser expressions_;
  std::vector<std::size_t> arities_;
};

}  // namespace

Program parse_program(Source source, const std::map<std::string, std::string>& overrides,
                      const FindGame& find_built_in) {
  Program program{.source = std::move(source), .constants = {}, .games = {}, .warnings = {}};
  Parser parser(program, overrides, find_built_in);
  try {
    parser.parse();
  } catch (const Error&) {
    if (parser.reshaped.empty()) throw;
    // If the rules are sound without that value, it is to blame. If not, this throws their fault.
    const std::string& name = parser.reshaped.back();
    std::map<std::string, std::string> others = overrides;
    others.erase(name);
    const bool needs_list =
        parse_program(program.source, others, find_built_in).constants.at(name).is_list();
    throw Error(tr(needs_list ? translatable("--set {0}: the rules use {0} as a list, but {1} is a "
                                             "number; a list is written [1, 3, 4] or 1..5")
                              : translatable("--set {0}: the rules use {0} as a number, but {1} is "
                                             "a list; only a survey tries several values"),
                   name, quote(overrides.at(name))));
  }
  return program;
}

}  // namespace grundy::rules
