#include "engines/proof/automata/formulas.hpp"

#include <algorithm>
#include <set>

namespace grundy::proof {
namespace {

using FormKind = Form::Kind;

Integer common_divisor(Integer a, Integer b) {
  while (b != 0) a = std::exchange(b, a % b);
  return a < 0 ? 0 - a : a;
}

// One of the tracks whose factor is 1 or -1.
std::optional<Track> unit_track(const Sum& sum, std::span<const Track> tracks) {
  for (const Track track : tracks) {
    const auto term = sum.factors.find(track);
    if (term != sum.factors.end() && (term->second == 1 || term->second == -1)) return track;
  }
  return std::nullopt;
}

// The value of that track which makes the sum equal to `target`.
Sum solution(const Sum& sum, Track track, const Sum& target) {
  const Integer& sign = sum.factors.at(track);
  return target.minus(sum.plus(Sum::of(track), 0 - sign)).times(sign);
}

}  // namespace

Formulas::Formulas(Budget& budget)
    : budget_(budget), memory_(budget, translatable("an automaton")) {
  entered({.kind = FormKind::all});
  entered({.kind = FormKind::any});
}

Form::Id Formulas::entered(Form form) {
  budget_.charge(1000);
  const auto [place, is_new] = ids_.try_emplace(std::move(form), static_cast<Id>(entries_.size()));
  if (!is_new) return place->second;
  const Form& kept = place->first;
  std::set<Track> used;
  bool arithmetic = kept.kind != FormKind::relation;
  for (const Sum& sum : kept.sums) {
    for (const auto& [track, factor] : sum.factors) used.insert(track);
  }
  for (const Id part : kept.parts) {
    used.insert(tracks(part).begin(), tracks(part).end());
    arithmetic &= is_arithmetic(part);
  }
  if (kept.kind == FormKind::exists) used.erase(kept.bound);
  entries_.push_back(
      {.form = &kept, .tracks = {used.begin(), used.end()}, .is_arithmetic = arithmetic});
  memory_.add(400 + (4 * kept.parts.size()));
  return place->second;
}

Form::Id Formulas::linear(Sum sum, Test test) {
  const bool wraps = test.kind == Test::Kind::multiple;
  if (wraps) {
    for (auto& [track, factor] : sum.factors) factor = floor_mod(factor, test.modulus);
    std::erase_if(sum.factors, [](const auto& term) { return term.second == 0; });
    sum.constant = floor_mod(sum.constant, test.modulus);
  }
  if (sum.factors.empty()) return test.passes(sum.constant) ? always : never;
  Integer divisor = wraps ? test.modulus : 0;
  for (const auto& [track, factor] : sum.factors) divisor = common_divisor(divisor, factor);
  // The constant is rounded up, which only an inequality allows.
  const Integer lacking = floor_mod(0 - sum.constant, divisor);
  if (lacking != 0 && test.kind != Test::Kind::at_most_zero) return never;
  if (test.kind == Test::Kind::zero && sum.factors.begin()->second < 0) divisor = 0 - divisor;
  sum.constant = (sum.constant + lacking) / divisor;
  for (auto& [track, factor] : sum.factors) factor = factor / divisor;
  if (wraps) test.modulus = test.modulus / divisor;
  if (!wraps && sum.offset(-1).is_natural()) return never;
  if (test.kind == Test::Kind::at_most_zero && sum.times(-1).is_natural()) return always;
  return entered({.kind = FormKind::linear, .test = std::move(test), .sums = {std::move(sum)}});
}

Form::Id Formulas::related(Relation relation, std::vector<Sum> sums) {
  return entered(
      {.kind = FormKind::relation, .relation = std::move(relation), .sums = std::move(sums)});
}

Form::Id Formulas::joined(FormKind kind, const std::vector<Id>& parts) {
  const Id decisive = kind == FormKind::all ? never : always;
  std::set<Id> flat;
  for (const Id part : parts) {
    const Form& form = (*this)[part];
    if (part == decisive) return decisive;
    if (form.kind == kind) {
      flat.insert(form.parts.begin(), form.parts.end());
    } else {
      flat.insert(part);
    }
  }
  const auto is_bound = [this](Id id) {
    return (*this)[id].kind == FormKind::linear &&
           (*this)[id].test.kind == Test::Kind::at_most_zero;
  };
  // Of two inequalities, where one plainly implies the other, only one is needed.
  constexpr std::size_t few = 40;
  std::vector<Id> kept;
  for (const Id part : flat) {
    const auto replaces = [&](Id other) {
      if (other == part || !is_bound(other)) return false;
      budget_.charge(200);
      const Sum gap = (*this)[other].sums[0].minus((*this)[part].sums[0]);
      return gap.times(kind == FormKind::all ? 1 : -1).is_natural();
    };
    if (flat.size() > few || !is_bound(part) || std::ranges::none_of(flat, replaces))
      kept.push_back(part);
  }
  return kept.size() == 1 ? kept[0] : entered({.kind = kind, .parts = std::move(kept)});
}

Form::Id Formulas::negation(Id part) {
  const Form& form = (*this)[part];
  if (part == always || part == never) return part == always ? never : always;
  if (form.kind == FormKind::negation) return form.parts[0];
  if (form.kind == FormKind::linear && form.test.kind == Test::Kind::at_most_zero)
    return natural(form.sums[0].offset(-1));
  return entered({.kind = FormKind::negation, .parts = {part}});
}

std::vector<Form::Id> Formulas::conjuncts(Id id) const {
  return (*this)[id].kind == FormKind::all ? (*this)[id].parts : std::vector{id};
}

bool Formulas::mentions(Id id, Track track) const {
  return std::ranges::binary_search(tracks(id), track);
}

Form::Id Formulas::substituted(Id id, Track track, const Sum& value, std::map<Id, Id>& done) {
  if (!mentions(id, track)) return id;
  if (const auto known = done.find(id); known != done.end()) return known->second;
  Form form = (*this)[id];
  if (form.kind == FormKind::exists && value.factors.contains(form.bound)) {
    // Inside, one of the value's tracks means another number, which therefore gets a new name.
    const Track spare =
        std::max({tracks(id).back(), form.bound, value.factors.rbegin()->first}) + 1;
    std::map<Id, Id> renaming;
    form.parts[0] = substituted(form.parts[0], form.bound, Sum::of(spare), renaming);
    form.bound = spare;
  }
  for (Id& part : form.parts) part = substituted(part, track, value, done);
  for (Sum& sum : form.sums) {
    if (const auto term = sum.factors.extract(track)) sum = sum.plus(value, term.mapped());
  }
  if (form.kind == FormKind::linear) return done[id] = linear(form.sums[0], form.test);
  if (form.kind == FormKind::negation) return done[id] = negation(form.parts[0]);
  const bool joins = form.kind == FormKind::all || form.kind == FormKind::any;
  return done[id] = joins ? joined(form.kind, form.parts) : entered(std::move(form));
}

// The formula with a value for a track, which like the track must not be negative.
Form::Id Formulas::replaced(Id id, Track track, const Sum& value) {
  std::map<Id, Id> done;
  return all({substituted(id, track, value, done), natural(value)});
}

// Removes the bound tracks that an equation gives.
Form::Id Formulas::solved(std::vector<Track>& bound, Id body) {
  for (bool again = true; std::exchange(again, false);) {
    for (const Id part : conjuncts(body)) {
      const Form& form = (*this)[part];
      if (form.kind != FormKind::linear || form.test.kind != Test::Kind::zero) continue;
      const std::optional<Track> track = unit_track(form.sums[0], bound);
      if (!track) continue;
      body = replaced(body, *track, solution(form.sums[0], *track, {}));
      std::erase(bound, *track);
      again = true;
      break;
    }
  }
  return body;
}

// A move is written by what it takes, as in g(n - k). Let the track hold what it leaves, and a law
// can read that track directly.
Form::Id Formulas::aimed(std::vector<Track> bound, Id body) {
  const auto is_relation = [this](Id part) { return (*this)[part].kind == FormKind::relation; };
  for (std::size_t i = 0;; ++i) {
    const std::vector<Id> parts = conjuncts(body);
    if (std::ranges::count_if(parts, is_relation) != 1) return body;
    const std::vector<Sum>& sums = (*this)[*std::ranges::find_if(parts, is_relation)].sums;
    if (i >= sums.size()) return body;
    if (const std::optional<Track> track = unit_track(sums[i], bound)) {
      body = replaced(body, *track, solution(sums[i], *track, Sum::of(*track)));
      std::erase(bound, *track);
    }
  }
}

// Each track is hidden in as small a part as possible, since that is the costly step.
Form::Id Formulas::exists(std::vector<Track> bound, Id body) {
  if (bound.empty()) return body;
  if ((*this)[body].kind == FormKind::any) {
    std::vector<Id> cases = (*this)[body].parts;
    for (Id& each : cases) each = exists(bound, each);
    return any(cases);
  }
  body = solved(bound, body);
  std::vector<Id> parts = conjuncts(aimed(bound, body));
  while (!bound.empty()) {
    const Track track = std::ranges::min(bound, {}, [&](Track candidate) {
      std::set<Track> used;
      for (const Id part : parts) {
        if (mentions(part, candidate)) used.insert(tracks(part).begin(), tracks(part).end());
      }
      return std::pair(used.size(), ~candidate);
    });
    std::erase(bound, track);
    const auto inside =
        std::ranges::partition(parts, [&](Id part) { return !mentions(part, track); });
    if (inside.empty()) continue;
    const Id inner = all({inside.begin(), inside.end()});
    parts.erase(inside.begin(), inside.end());
    parts.push_back((*this)[inner].kind == FormKind::any
                        ? exists({track}, inner)
                        : entered({.kind = FormKind::exists, .parts = {inner}, .bound = track}));
  }
  return all(parts);
}

}  // namespace grundy::proof
