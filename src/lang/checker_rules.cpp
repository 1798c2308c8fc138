// Checks whole rules. Where some have the move `win`, it checks them all a second time to make the
// careful games, in which each move also tests that no part it leaves has that move.
#include <algorithm>

#include "base/text.hpp"
#include "lang/checker.hpp"
#include "lang/written.hpp"
#include "model/sudden_win.hpp"

namespace grundy::rules {
namespace {

bool has_winning_move(const WrittenRule& rule) {
  return std::ranges::any_of(rule.moves, &WrittenMove::wins);
}

// Whether some case passes the clauses, as a written expression.
Expr some_case(std::span<const Expr> clauses, Place place) {
  std::vector<Expr> parts{number(1)};
  if (std::ranges::all_of(clauses, [](const Expr& clause) { return clause.op == Op::choose; })) {
    for (const Expr& clause : clauses) parts[0] = make(Op::logical_and, parts[0], clause.args[0]);
    return make(Op::logical_not, make(Op::logical_not, parts[0]));
  }
  parts.insert(parts.end(), clauses.begin(), clauses.end());
  Expr cases = make(Op::comprehension, std::move(parts));
  cases.place = place;
  Expr found = make(Op::member, number(1), std::move(cases));
  found.place = place;
  return found;
}

class RuleChecker {
 public:
  RuleChecker(std::span<const WrittenGame> games, Program& program, const FindGame& find_built_in)
      : written_(games),
        program_(program),
        find_built_in_(find_built_in),
        checker_(program.source, program.constants, *program.library),
        win_tests_(games.size()) {}

  std::set<std::string, std::less<>> check() {
    for (const WrittenGame& game : written_)
      program_.games.push_back({.name = game.name, .rules = {}});
    for (std::size_t game = 0; game < written_.size(); ++game) {
      for (const WrittenRule& rule : written_[game].rules) {
        game_ = game;
        Rule checked = this->rule(rule, rule.moves);
        warn_of_shared_clauses(checked, rule);
        program_.games[game].rules.push_back(std::move(checked));
        if (has_winning_move(rule)) define_win_test(game, rule);
      }
    }
    if (win_game_) make_careful_games();
    return std::move(checker_.used_constants);
  }

 private:
  // Not translated: no text can spell this name, so it hides none.
  void define_win_test(std::size_t game, const WrittenRule& rule) {
    std::string name = concat("win ", game, ' ', win_tests_[game].size());
    program_.library->defs[name] = {.place = rule.place,
                                    .parameters = rule.parameters,
                                    .body = some_case(rule.clauses, rule.place)};
    win_tests_[game].push_back(std::move(name));
  }

  // A balanced tree, since a game may have thousands of rules.
  Expr any_test(std::span<const std::string> tests, const std::vector<Expr>& args, Place place) {
    if (tests.size() <= 1)
      return tests.empty() ? number(0) : checker_.invoke(tests[0], args, place);
    Expr first = any_test(tests.first(tests.size() / 2), args, place);
    return checker_.node(
        Op::logical_or, place,
        exprs(std::move(first), any_test(tests.subspan(tests.size() / 2), args, place)));
  }

  void make_careful_games() {
    careful_ = true;
    program_.careful = program_.games;
    for (std::size_t game = 0; game < written_.size(); ++game) {
      game_ = game;
      std::vector<Rule> rules;
      for (const WrittenRule& rule : written_[game].rules) {
        for (const WrittenMove& move : rule.moves) {
          if (!move.wins) rules.push_back(this->rule(rule, {&move, 1}));
        }
      }
      const WrittenRule& first = written_[game].rules[0];
      if (rules.empty()) {
        WrittenRule never = first;
        never.clauses = {make(Op::choose, number(0))};
        rules.push_back(rule(never, std::vector<WrittenMove>(1)));
      }
      program_.careful[game].rules = std::move(rules);
      if (!may_come_to_win(game)) continue;
      std::vector<Expr> parameters;
      for (std::size_t i = 0; i < first.parameters.size(); ++i)
        parameters.emplace_back(variable(first.parameters[i], i)).type = Type::of(first.fields[i]);
      program_.games[game].has_win = any_test(win_tests_[game], parameters, first.place);
    }
  }

  [[nodiscard]] bool may_come_to_win(std::size_t start) const {
    std::vector<bool> seen(program_.games.size());
    for (std::vector<std::size_t> open{start}; !open.empty();) {
      const std::size_t game = open.back();
      open.pop_back();
      if (game == win_game_) return true;
      for (auto move = leads_to_.lower_bound({game, 0});
           move != leads_to_.end() && move->first == game; ++move) {
        if (!seen[move->second]) open.push_back(move->second);
        seen[move->second] = true;
      }
    }
    return false;
  }

  Rule rule(const WrittenRule& written, std::span<const WrittenMove> moves) {
    Rule rule;
    rule.place = written.place;
    rule.parameters = written.parameters;
    rule.fields = written.fields;
    const Checker::Scope scope(checker_);
    for (std::size_t i = 0; i < written.parameters.size(); ++i)
      checker_.declare(written.parameters[i], Type::of(written.fields[i]));
    rule.clauses = checker_.clauses(written.clauses, /*in_rule=*/true);
    passes_lists_ = false;
    for (const WrittenMove& move : moves) {
      rule.alternatives.push_back(move.wins ? std::vector{winning_piece(written.place)}
                                            : pieces(move.pieces));
    }
    if (careful_) take_care(rule);
    std::tie(rule.slots, rule.numbers_only) = checker_.take_slots();
    rule.numbers_only = rule.numbers_only && !passes_lists_;
    return rule;
  }

  Piece winning_piece(Place place) {
    if (!win_game_) {
      win_game_ = program_.games.size();
      program_.games.push_back(
          {.name = {}, .rules = {}, .built_in = win_game().shared_from_this()});
    }
    Piece piece;
    piece.name = win_game().name();
    piece.place = place;
    leads_to_.emplace(game_, piece.game = *win_game_);
    return piece;
  }

  std::size_t find_game(const WrittenPiece& piece) {
    std::vector<Definition>& games = program_.games;
    const auto found = std::ranges::find(games, piece.name, &Definition::name);
    if (found != games.end()) return static_cast<std::size_t>(found - games.begin());
    std::shared_ptr<const Game> built_in = find_built_in_ ? find_built_in_(piece.name) : nullptr;
    if (!built_in) {
      std::vector<std::string_view> names;
      for (const Definition& game : games) names.push_back(game.name);
      checker_.refuse(piece.place, tr("there is no rule for a game called {}{}", quote(piece.name),
                                      suggestion(piece.name, names)));
    }
    games.push_back({.name = piece.name, .rules = {}, .built_in = std::move(built_in)});
    return games.size() - 1;
  }

  [[nodiscard]] Fields fields_of(std::size_t game) const {
    return game < written_.size() ? Fields(written_[game].rules[0].fields) : Fields();
  }

  std::vector<Piece> pieces(std::span<const WrittenPiece> written) {
    std::vector<Piece> all;
    for (const WrittenPiece& each : written) {
      Piece& piece = all.emplace_back();
      piece.name = each.name;
      piece.place = each.place;
      piece.copies = checker_.number(each.copies);
      const Checker::Scope scope(checker_);
      piece.clauses = checker_.clauses(each.clauses, /*in_rule=*/true);
      piece.pieces = pieces(each.pieces);
      if (!each.name.empty()) arguments(each, piece);
    }
    return all;
  }

  void arguments(const WrittenPiece& written, Piece& piece) {
    leads_to_.emplace(game_, piece.game = find_game(written));
    const Fields fields = fields_of(piece.game);
    const std::shared_ptr<const Game>& built_in = program_.games[piece.game].built_in;
    const Arity arity = built_in ? built_in->arity() : Arity{fields.size(), fields.size()};
    const bool lists = std::ranges::count(fields, Field::number) < std::ssize(fields);
    passes_lists_ = passes_lists_ || lists;
    if (written.args.size() < arity.least || written.args.size() > arity.most) {
      checker_.refuse(written.place, tr("{} takes {}, not {}", written.name,
                                        lists ? counted(arity.least, "{} value", "{} values")
                                              : counted(arity.least, "{} number", "{} numbers"),
                                        written.args.size()));
    }
    for (std::size_t i = 0; i < written.args.size(); ++i) {
      const Field field = built_in ? Field::number : fields[i];
      Expr arg = checker_.field(written.args[i], field);
      if (field == Field::bag && !is_step(arg, ListStep::sorted))
        arg = checker_.step(ListStep::sorted, arg.place, {arg}, Type::numbers());
      piece.args.push_back(std::move(arg));
    }
  }

  Expr both(Expr a, Expr b) {
    const Place place = b.place;
    return checker_.node(Op::logical_and, place, exprs(std::move(a), std::move(b)));
  }

  // The part exists, and has no winning move.
  Expr is_safe(const Piece& piece) {
    Expr safe = checker_.node(Op::logical_not, piece.place,
                              exprs(any_test(win_tests_[piece.game], piece.args, piece.place)));
    for (std::size_t i = piece.args.size(); i-- > 0;) {
      const Expr& arg = piece.args[i];
      if (arg.type.is_string()) continue;
      safe = both(arg.is_list() ? checker_.all_natural(arg)
                                : checker_.node(Op::less_equal, arg.place, {number(0), arg}),
                  std::move(safe));
    }
    return safe;
  }

  [[nodiscard]] bool may_have_win(const Piece& piece) const {
    return !piece.name.empty() && piece.game < written_.size() && !win_tests_[piece.game].empty();
  }

  // Inside a sum there is no clause to add, but a negative number of copies also voids the move.
  void guard_copies(Piece& piece) {
    for (Piece& inner : piece.pieces) guard_copies(inner);
    if (!may_have_win(piece)) return;
    const Place place = piece.place;
    Expr allowed = checker_.node(
        Op::logical_or, place,
        exprs(checker_.node(Op::less_equal, place, {piece.copies, number(0)}), is_safe(piece)));
    piece.copies = checker_.node(Op::choose, place, {allowed, piece.copies, number(-1)});
  }

  void take_care(Rule& rule) {
    std::vector<Piece>& move = rule.alternatives[0];
    const bool plain = move.size() <= 2 && std::ranges::all_of(move, &Piece::is_plain);
    for (Piece& piece : move) {
      if (plain && may_have_win(piece))
        rule.clauses.push_back({.kind = Clause::Kind::test, .expr = is_safe(piece)});
      if (!plain) guard_copies(piece);
    }
  }

  // A move that uses no name from the clauses was probably meant to stand without them.
  void warn_of_shared_clauses(const Rule& rule, const WrittenRule& written) {
    const auto ignores_loops = [&](const std::vector<Piece>& pieces) {
      std::vector<bool> used(rule.slots);
      for (const Piece& piece : pieces) {
        if (piece.name.empty()) return false;
        note_variables(piece.copies, used);
        for (const Expr& arg : piece.args) note_variables(arg, used);
      }
      return std::none_of(used.begin() + std::ssize(rule.parameters), used.end(), std::identity{});
    };
    // `if a` only says that the list is not empty, which every move needs.
    const auto says_not_empty = [](const Clause& clause) {
      return clause.kind == Clause::Kind::let ||
             (clause.expr.op == Op::not_equal && is_step(clause.expr.args[0], ListStep::length));
    };
    constexpr std::size_t most_warnings = 10;
    if (rule.alternatives.size() < 2 || program_.warnings.size() >= most_warnings ||
        std::ranges::all_of(rule.clauses, says_not_empty) ||
        std::ranges::none_of(rule.alternatives, ignores_loops))
      return;
    program_.warnings.push_back(program_.source.locate(
        written.clauses[0].args[0].place,
        tr("this clause governs every move of the rule, not just the last; if that is "
           "not meant, give the others a rule of their own")));
  }

  std::span<const WrittenGame> written_;
  Program& program_;
  const FindGame& find_built_in_;
  Checker checker_;
  std::vector<std::vector<std::string>> win_tests_;  // For each game, a def for each `win` rule.
  std::optional<std::size_t> win_game_;
  std::size_t game_ = 0;  // Whose rules are being checked.
  std::set<std::pair<std::size_t, std::size_t>> leads_to_;
  bool passes_lists_ = false;
  bool careful_ = false;
};

}  // namespace

std::set<std::string, std::less<>> check_games(std::span<const WrittenGame> games, Program& program,
                                               const FindGame& find_built_in) {
  return RuleChecker(games, program, find_built_in).check();
}

}  // namespace grundy::rules
