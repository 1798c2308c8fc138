// Requests about one position: solving it, and playing it.
#include <numeric>

#include "base/text.hpp"
#include "grundy/play.hpp"
#include "render/picture_svg.hpp"
#include "requests.hpp"
#include "service/play/difference.hpp"

namespace grundy::web {
namespace {

// Rough limits on what a reader can take in.
constexpr std::size_t most_terms_drawn = 24;
constexpr std::size_t most_moves_listed = 60;
// In milliseconds: a wait that nobody minds.
constexpr std::uint64_t moment = 400;

Position position_of(const Request& request, Session& session) {
  return request.read(
      "position", [&](const std::string& text) { return parse_position(text, session.context()); });
}

void write_indices(const std::vector<std::size_t>& spots, Json& json) {
  json.open('[');
  for (const std::size_t spot : spots) json.number(spot);
  json.close(']');
}

void write_move_fields(const Move& move, const Position& position, Json& json) {
  json.key("from").string(move.from().to_string()).key("to").string(move.to().to_string());
  json.key("next").string(move.apply(position).to_string());
}

// Each term's text and its picture, with the spots that each of `marked` touches.
void write_terms(const Position& position, std::span<const Move> marked, bool playable,
                 Json& json) {
  json.key("terms").open('[');
  for (std::size_t term = 0; term < std::min(position.terms().size(), most_terms_drawn); ++term) {
    const std::optional<Picture> drawn = picture(position, term);
    json.open('{').key("text").string(position.terms()[term].to_string()).key("picture");
    if (!drawn) {
      json.null().close('}');
      continue;
    }
    json.open('{').key("svg").string(picture_as_svg(*drawn));
    json.key("hint")
        .string(drawn->hint)
        .key("ordered")
        .boolean(drawn->ordered)
        .key("marks")
        .open('[');
    for (const Move& move : marked) {
      const Gesture* const gesture = drawn->gesture_of(move);
      write_indices(gesture != nullptr ? gesture->touches : std::vector<std::size_t>(), json);
    }
    json.close(']').key("spots").open('[');
    for (const Spot& spot : drawn->spots) {
      json.open('{').key("shape").string(to_string(spot.shape)).key("label").string(spot.label);
      json.key("row").number(spot.row).key("column").number(spot.column).close('}');
    }
    json.close(']').key("gestures").open('[');
    for (const Gesture& gesture : playable ? drawn->gestures : std::vector<Gesture>()) {
      write_indices(gesture.clicks, json.open('{').key("clicks"));
      write_indices(gesture.touches, json.key("touches"));
      write_move_fields(gesture.move, position, json);
      json.close('}');
    }
    json.close(']').close('}').close('}');
  }
  json.close(']').key("term_count").number(position.terms().size());
}

// The moves of the terms that have nothing to click.
void write_listed_moves(const Position& position, Session& session, Json& json) {
  bool more = false;
  std::size_t first_part = 0;
  json.key("listed").open('[');
  for (std::size_t index = 0; index < position.terms().size(); ++index) {
    const Term& term = position.terms()[index];
    const std::size_t first = std::exchange(first_part, first_part + term.part_count());
    const std::optional<Picture> drawn =
        index < most_terms_drawn ? picture(position, index) : std::nullopt;
    if (drawn && !drawn->gestures.empty()) continue;
    // Each part gets its share, or one huge heap would hide the others.
    const std::size_t share = std::max<std::size_t>(most_moves_listed / position.part_count(), 1);
    for (std::size_t i = 0; i < term.part_count(); ++i) {
      more = more || first + i >= most_moves_listed;
      if (first + i >= most_moves_listed) break;
      const Part part = term.part(i);
      std::vector<Move> moves =
          legal_moves(Position(Option(&part, 1)), share + 1, session.context());
      more = more || moves.size() > share;
      for (const Move& move : std::span(moves).first(std::min(share, moves.size()))) {
        const Position to = move.to();
        std::vector<Part> pieces;
        for (std::size_t j = 0; j < to.part_count(); ++j) pieces.push_back(to.part(j));
        write_move_fields(Move(position, first + i, pieces), position, json.open('{'));
        json.close('}');
      }
    }
  }
  json.close(']').key("more").boolean(more);
}

void write_advice(const Advice& advice, const Position& position, Json& json) {
  json.key("outcome")
      .string(to_string(advice.outcome))
      .key("proved")
      .boolean(!advice.stop)
      .key("move");
  if (advice.move) {
    write_move_fields(*advice.move, position, json.open('{'));
    json.close('}');
  } else {
    json.null();
  }
}

}  // namespace

void reply_solve(const Request& request, Session& session, Json& json) {
  const Position position = position_of(request, session);
  SolveOptions options{.explain = true};
  options.moves = request.count("moves", options.moves);
  const Answer answer = solve(position, options, session.context());
  embed(answer, request, json);
  json.key("sudden_win").boolean(answer.sudden_win);
  const std::vector<Move>& moves = answer.moves.empty() ? answer.drawing_moves : answer.moves;
  write_terms(position, moves, /*playable=*/false, json);
  json.key("next").open('[');
  for (const Move& move : moves) json.string(move.apply(position).to_string());
  json.close(']');
}

// It is a side note to the answer, so it gets only a moment.
void reply_genus(const Request& request, Session& session, Json& json) {
  const Position position = position_of(request, session);
  session.hurry(moment);
  embed(solve(position, {.moves = 0, .genus = true, .form = true}, session.context()), request,
        json);
}

// The board must appear at once, so its advice is whatever a moment gives.
void reply_turn(const Request& request, Session& session, Json& json) {
  const Position position = position_of(request, session);
  json.key("position").string(position.to_string());
  json.key("misere").boolean(position.convention() == Convention::misere);
  write_terms(position, {}, /*playable=*/true, json);
  write_listed_moves(position, session, json);
  session.hurry(moment);
  const Advice advice = advise(position, session.context());
  write_advice(advice, position, json);
  const auto was = [&](Outcome before) {
    return request["before"] == to_string(before) && is_mistake(before, advice.outcome);
  };
  json.key("mistake").boolean(was(Outcome::win) || was(Outcome::draw));
}

void reply_advice(const Request& request, Session& session, Json& json) {
  const Position position = position_of(request, session);
  session.hurry(request.count("milliseconds", moment));
  const Advice advice = advise(position, session.context());
  write_advice(advice, position, json);
  const bool helps = advice.move && !advice.stop && advice.outcome != Outcome::loss;
  write_terms(position, helps ? std::span(&*advice.move, 1) : std::span<const Move>(),
              /*playable=*/false, json);
}

void reply_typed_move(const Request& request, Session& session, Json& json) {
  const Position position = position_of(request, session);
  const Move move = request.read("typed", [&](const std::string& text) {
    return read_move(position, text, session.context());
  });
  write_move_fields(move, position, json);
}

// A saved game holds the whole position after each move, which is never ambiguous as typing can be.
void reply_saved_move(const Request& request, Session& session, Json& json) {
  const Position position = position_of(request, session);
  if (request["left"] == "win")
    return write_move_fields(read_move(position, "win", session.context()), position, json);
  const Position left = parse_position(request["left"], session.context());
  std::vector<std::size_t> every_part(position.part_count());
  std::iota(every_part.begin(), every_part.end(), std::size_t{0});
  const Question question(session.context(), /*bounded=*/false);
  write_move_fields(move_leaving(position, every_part, left, question.workspace()), position, json);
}

}  // namespace grundy::web
