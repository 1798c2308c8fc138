// The context, and the questions that only read or list.
#include "grundy/context.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "io/decoder.hpp"
#include "model/sudden_win.hpp"
#include "service/notation/parser.hpp"
#include "service/questions/law_source.hpp"
#include "service/questions/move_list.hpp"
#include "solve/sinks.hpp"
#include "solve/sudden_win.hpp"

namespace grundy {

Header parse_header(std::string_view name) {
  constexpr std::array<std::string_view, 4> names{"auto", "yes", "no", "counts"};
  const auto* const found = std::ranges::find(names, lower_case(name));
  if (found == names.end()) throw Error(tr("{} is not yes, no or counts", quote(name)));
  return static_cast<Header>(found - names.begin());
}

Context::Context(Settings settings) {
  check_encoding(settings.encoding);
  workspace_ = std::make_unique<Workspace>(std::move(settings), &prover_as_source());
}
Context::Context(Context&& other) noexcept = default;
Context& Context::operator=(Context&& other) noexcept = default;
Context::~Context() = default;

void Context::add_game(std::shared_ptr<const Game> game) {
  if (!game) throw Error(tr("there is no game to add"));
  const std::string name = game->name();
  if (!is_free_game_name(name)) {
    throw Error(
        tr("a game cannot be called {}: a name starts with a letter, has only letters, digits, '-' "
           "and '_', and is not one of the built-in names",
           quote(name)));
  }
  if (!workspace_->added_games().emplace(name, std::move(game)).second) {
    throw Error(tr("there is already a game called {}", quote(name)));
  }
}

Position parse_position(std::span<const std::string> words, Context& context,
                        Convention convention) {
  const Question question(context, /*bounded=*/false);
  return question.prepared(read_position(words, convention, question.workspace()));
}

Position parse_position(std::string_view text, Context& context, Convention convention) {
  const std::string word(text);
  return parse_position({&word, 1}, context, convention);
}

Position parse_position(std::string_view text) {
  Context context;
  return parse_position(text, context);
}

GameChoice parse_game(std::span<const std::string> words, Context& context) {
  const Question question(context, /*bounded=*/false);
  return question.prepared(read_game(words, question.workspace()));
}

GameChoice parse_game(std::string_view text, Context& context) {
  const std::string word(text);
  return parse_game({&word, 1}, context);
}

std::vector<Move> legal_moves(const Position& position, std::size_t limit, Context& context) {
  const Question question(context, /*bounded=*/false);
  Workspace& workspace = question.workspace();
  if (may_end_suddenly(position) && is_over(position)) return {};
  MoveList list(position, workspace);
  for_each_part(position, workspace, [&](std::size_t index, Part part, Solver& /*solver*/) {
    if (list.size() == limit) return false;
    Visitor sink(workspace, [&](Option option) {
      list.add(index, option);
      return list.size() < limit;
    });
    filter_options(part, workspace, sink, [](Option /*option*/) { return true; });
    return true;
  });
  return list.release();
}

}  // namespace grundy
