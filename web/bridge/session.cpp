#include "session.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "service/schema/schema.hpp"
#include "solve/workspace.hpp"

namespace grundy::web {
namespace {

// Half of what the module may grow to, which leaves room for a table to be copied as it grows.
constexpr std::uint64_t page_memory = std::uint64_t{1} << 30;

}  // namespace

Request::Request(std::string_view bytes) {
  const std::vector<std::string_view> items = split(bytes, '\0');
  for (std::size_t i = 0; i + 1 < items.size(); i += 2) fields_.emplace(items[i], items[i + 1]);
}

std::string Request::operator[](std::string_view field) const {
  const auto found = fields_.find(field);
  return found == fields_.end() ? "" : found->second;
}

std::uint64_t Request::count(std::string_view field, std::uint64_t usual) const {
  const std::string text = (*this)[field];
  return text.empty() ? usual : Integer::parse(text).clamped();
}

Request Request::without(std::string_view field) const {
  Request rest = *this;
  rest.fields_.erase(std::string(field));
  return rest;
}

Language Request::language() const {
  return (*this)["lang"] == "zh" ? Language::chinese : Language::english;
}

void Session::prepare(const Request& request) {
  deadline_.reset();
  language_ = request.language();
  // Edges that gave notes are read again, so that just the answers which use them have those notes.
  if (context_ && notes_.size() > rule_notes_) context_->workspace().forget_games_from("edges");
  notes_.resize(rule_notes_);
  std::vector fields{request["rules"], request["edges"], request["header"]};
  if (context_ && fields == made_from_ && notes_are_readable()) return;
  made_from_ = std::move(fields);
  context_.reset();
  notes_.clear();
  rule_notes_ = 0;
  own_games_.clear();
  language_of_notes_ = language_;
  auto context = std::make_unique<Context>(Settings{
      .memory_limit = page_memory,
      .threads = 1,
      .on_progress =
          [this](const Progress& progress) {
            on_progress_(schema::progress_in_words("{0}", progress.unit).in(language_), progress);
          },
      .should_stop = [this] { return deadline_ && Clock::now() > *deadline_; },
      .on_note =
          [this](std::string_view note) {
            if (std::ranges::find(notes_, note) == notes_.end()) notes_.emplace_back(note);
          },
      .open_file =
          [edges = request["edges"]](const std::string& path) {
            return path == "edges" ? text_input(edges) : Input();
          },
      .header = request["header"].empty() ? Header::automatic : parse_header(request["header"]),
      .language = language_});
  if (!trim(request["rules"]).empty()) {
    own_games_ = request.read(
        "rules", [&](const std::string& text) { return add_rules(text, {}, *context); });
  }
  rule_notes_ = notes_.size();
  context_ = std::move(context);
}

}  // namespace grundy::web
