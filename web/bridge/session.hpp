// A request from the page, and the context that answers it.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grundy/grundy.hpp"

namespace grundy::web {

/// Bad input in one of a request's fields.
class FieldError : public Error {
 public:
  FieldError(const Error& error, std::string_view field) : Error(error), field_(field) {}
  [[nodiscard]] std::string_view field() const { return field_; }

 private:
  std::string_view field_;
};

class Request {
 public:
  /// Names and values take turns, with a zero byte between each and the next.
  explicit Request(std::string_view bytes);

  /// Of all the text for people in the reply.
  [[nodiscard]] Language language() const;
  /// Empty if it is absent.
  [[nodiscard]] std::string operator[](std::string_view field) const;

  /// A field that the page itself fills with a count; `usual` if it is absent.
  [[nodiscard]] std::uint64_t count(std::string_view field, std::uint64_t usual) const;
  [[nodiscard]] Request without(std::string_view field) const;

  /// Has `parse` read a field, which must be a literal, and lays any Error at that field.
  template <class Parse>
  auto read(std::string_view field, Parse parse) const {
    try {
      return parse((*this)[field]);
    } catch (const FieldError&) {
      throw;
    } catch (const Error& error) {
      throw FieldError(error, field);
    }
  }

 private:
  std::map<std::string, std::string, std::less<>> fields_;
};

/// Requests share one context, and so their tables, until the rules or the edges change.
class Session {
 public:
  /// `words` say what is counted, in the request's language, with `{0}` for the count.
  using OnProgress = std::function<void(const std::string& words, const Progress& progress)>;
  explicit Session(OnProgress on_progress) : on_progress_(std::move(on_progress)) {}

  void prepare(const Request& request);
  void reset() { context_.reset(); }
  /// Has the work end as unknown after this long.
  void hurry(std::uint64_t milliseconds) {
    deadline_ = Clock::now() + std::chrono::milliseconds(milliseconds);
  }

  /// These require `prepare`.
  Context& context() { return *context_; }
  [[nodiscard]] const std::vector<std::shared_ptr<const Game>>& own_games() const {
    return own_games_;
  }
  /// The notes of the present request, such as choices made in reading the edges, after the
  /// warnings about the rules if those are wanted.
  [[nodiscard]] std::span<const std::string> notes(bool with_rules) const {
    return std::span(notes_).subspan(with_rules ? 0 : rule_notes_);
  }
  /// A context gives its notes in the language that it was made with. It outlasts a change of
  /// language only while it has none, which spares a long search from being done again.
  [[nodiscard]] bool notes_are_readable() const {
    return notes_.empty() || language_of_notes_ == language_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  OnProgress on_progress_;
  Language language_ = Language::english;
  Language language_of_notes_ = Language::english;
  std::vector<std::string> made_from_;  // The fields that the context depends on.
  std::optional<Clock::time_point> deadline_;
  std::vector<std::string> notes_;
  std::size_t rule_notes_ = 0;  // These come first, and last as long as the rules.
  std::vector<std::shared_ptr<const Game>> own_games_;
  std::unique_ptr<Context> context_;
};

}  // namespace grundy::web
