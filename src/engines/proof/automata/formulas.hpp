// Sentences in the few forms that have automata. Equal parts are one part, so each is built once.
#pragma once

#include <deque>
#include <map>
#include <memory>

#include "engines/proof/automata/relations.hpp"

namespace grundy::proof {

using Relation = std::shared_ptr<const Automaton>;

struct Form {
  using Id = std::uint32_t;
  enum class Kind : std::uint8_t {
    linear,    ///< `sums[0]` passes the test.
    relation,  ///< No sum is negative, and the automaton accepts them.
    all,
    any,
    negation,
    exists,  ///< Some number on the track `bound` satisfies `parts[0]`.
  };

  Kind kind = Kind::all;
  std::vector<Id> parts = {};
  Track bound = 0;
  Relation relation = nullptr;
  Test test = {};
  std::vector<Sum> sums = {};

  friend std::strong_ordering operator<=>(const Form&, const Form&) = default;
};

/// Makes forms, and rewrites each to an equivalent one whose automata are likely to be smaller.
class Formulas {
 public:
  using Id = Form::Id;
  static constexpr Id always = 0;
  static constexpr Id never = 1;

  explicit Formulas(Budget& budget);

  [[nodiscard]] const Form& operator[](Id id) const { return *entries_[id].form; }
  /// Its free tracks, in rising order.
  [[nodiscard]] const std::vector<Track>& tracks(Id id) const { return entries_[id].tracks; }
  [[nodiscard]] bool is_arithmetic(Id id) const { return entries_[id].is_arithmetic; }
  [[nodiscard]] std::size_t size() const { return entries_.size(); }

  Id linear(Sum sum, Test test);
  Id natural(const Sum& sum) { return linear(sum.times(-1), {}); }
  Id negative(const Sum& sum) { return linear(sum.offset(1), {}); }
  Id zero(Sum sum) { return linear(std::move(sum), {.kind = Test::Kind::zero}); }
  Id related(Relation relation, std::vector<Sum> sums);
  Id all(const std::vector<Id>& parts) { return joined(Form::Kind::all, parts); }
  Id any(const std::vector<Id>& parts) { return joined(Form::Kind::any, parts); }
  Id negation(Id part);
  Id exists(std::vector<Track> bound, Id body);

 private:
  struct Entry {
    const Form* form;
    std::vector<Track> tracks;
    bool is_arithmetic;
  };

  Id entered(Form form);
  Id joined(Form::Kind kind, const std::vector<Id>& parts);
  [[nodiscard]] std::vector<Id> conjuncts(Id id) const;
  [[nodiscard]] bool mentions(Id id, Track track) const;
  Id substituted(Id id, Track track, const Sum& value, std::map<Id, Id>& done);
  Id replaced(Id id, Track track, const Sum& value);
  Id solved(std::vector<Track>& bound, Id body);
  Id aimed(std::vector<Track> bound, Id body);

  Budget& budget_;
  Reservation memory_;
  std::map<Form, Id> ids_;
  std::deque<Entry> entries_;
};

}  // namespace grundy::proof
