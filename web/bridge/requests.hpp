// What the page may ask. web/src/protocol.ts declares the same requests and their replies.
#pragma once

#include <string>

#include "io/json.hpp"
#include "session.hpp"

namespace grundy::web {

/// JSON: the reply, or `failure` for bad input and for a limit that left no answer.
std::string reply_to(const Request& request, Session& session);

// Each writes the fields of its reply.
void reply_solve(const Request& request, Session& session, Json& json);
void reply_genus(const Request& request, Session& session, Json& json);
void reply_turn(const Request& request, Session& session, Json& json);
void reply_advice(const Request& request, Session& session, Json& json);
void reply_typed_move(const Request& request, Session& session, Json& json);
void reply_saved_move(const Request& request, Session& session, Json& json);
void reply_table(const Request& request, Session& session, Json& json);
void reply_csv(const Request& request, Session& session, Json& json);
void reply_period(const Request& request, Session& session, Json& json);
void reply_quotient(const Request& request, Session& session, Json& json);
void reply_guess(const Request& request, Session& session, Json& json);
void reply_check(const Request& request, Session& session, Json& json);
void reply_prove(const Request& request, Session& session, Json& json);

/// The program's own JSON for an answer, as a string for the page to parse.
template <class Subject>
void embed(const Subject& subject, const Request& request, Json& json) {
  json.key("answer").string(
      render(subject, {.format = Format::json, .language = request.language()}));
}

}  // namespace grundy::web
