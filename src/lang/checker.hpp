// The type checker. It takes expressions as they were written, and gives them back with a type on
// every node, a slot or a local for every name, and only the operators that the evaluators know.
//
// A `def` declares no types, so it is checked anew for each choice of its arguments' types. While
// it is being checked, a call of itself has the type `nothing`, which goes with any other; it is
// then checked again until its type stays the same.
#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "lang/list_steps.hpp"
#include "lang/syntax.hpp"

namespace grundy::rules {

/// Whether the name was a function's in the first release, so that no game may have it.
bool is_reserved_function(std::string_view name);

class Checker {
 public:
  /// What it makes goes into `library`. It also finds defs in `outer`, if that is given.
  Checker(const Source& source, const Constants& constants, Library& library,
          const Program* outer = nullptr)
      : source_(&source), constants_(constants), library_(library), outer_(outer) {}

  /// Each throws Error, with the place and what was expected.
  Expr any(const Expr& written);
  Expr number(const Expr& written);
  /// A number that is not 0 just when the expression is true, as a list is unless it is empty.
  Expr test(const Expr& written);
  /// What a move passes for a parameter. A bag's items are not sorted yet.
  Expr field(const Expr& written, Field field);
  /// Binds their names, until the scope ends. In a rule they take slots, and elsewhere locals.
  std::vector<Clause> clauses(std::span<const Expr> written, bool in_rule);
  /// Gives the name the next slot.
  void declare(const std::string& name, const Type& type);

  /// Names that are bound while it lives are forgotten afterwards.
  class Scope {
   public:
    explicit Scope(Checker& checker)
        : checker_(checker), names_(checker.names_.size()), slots_(checker.slots_) {}
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;
    ~Scope() {
      checker_.names_.resize(names_);
      checker_.slots_ = slots_;
    }

   private:
    Checker& checker_;
    std::size_t names_;
    std::size_t slots_;
  };

  /// The most slots in use at once, and whether all held numbers, since this was last called.
  std::pair<std::size_t, bool> take_slots();
  /// Calls a def by its name, with arguments that are checked already.
  Expr invoke(const std::string& name, std::vector<Expr> args, Place place);
  /// A test of whether a list of numbers has no negative item.
  Expr all_natural(Expr list);
  /// A node of the type that its operator implies, or else of `type`.
  Expr node(Op op, Place place, std::vector<Expr> args, const std::optional<Type>& type = {});
  Expr step(ListStep step, Place place, std::vector<Expr> args, Type type = {});
  [[noreturn]] void refuse(Place place, const Message& why) const { source_->refuse(place, why); }

  /// The constants that expressions have named.
  std::set<std::string, std::less<>> used_constants;

 private:
  class Call;
  struct Name {
    std::string name;
    Expr meaning;
  };
  struct Instance {
    Routine* routine;
    bool finished = false;
    bool recursive = false;
  };

  Expr name(const Expr& written);
  Expr text(std::string_view letters, Place place);
  Expr list(const Expr& written);
  Expr list_of(std::vector<Expr> items, Place place);
  Expr arithmetic(const Expr& written);
  Expr comparison(Op op, Place place, Expr a, Expr b);
  Expr logic(const Expr& written);
  Expr choice(Place place, Expr condition, Expr a, Expr b);
  Expr member(Place place, Expr item, Expr list);
  Expr index(Place place, Expr list, Expr where);
  Expr slice(const Expr& written);
  Expr call(const Expr& written);

  Expr truth(Expr expr);
  Expr expect_number(Expr expr);
  /// A list whose items are alike, or a string.
  Expr expect_sequence(Expr expr);
  Expr expect_type(Expr expr, const Type& type);
  Type expect_alike(const Type& a, const Type& b, Place place);
  /// What a program sees of a stored item: a string's codes are strings of one letter.
  Expr seen_item(Expr stored, const Type& sequence);

  Expr bind(Clause::Kind kind, const std::string& name, Expr expr, bool in_rule,
            std::vector<Clause>& out);
  /// An expression that is cheap to repeat, with the same value.
  Expr share(Expr expr, bool in_rule, std::vector<Clause>& out);
  void bind_pattern(const Expr& pattern, Expr value, bool in_rule, std::vector<Clause>& out);
  /// Adds the clauses that run through a list, and returns each item in turn.
  Expr each_item(const Expr& written, const std::string& name, bool in_rule,
                 std::vector<Clause>& out);
  Expr each_item_of(Expr list, const std::string& name, bool in_rule, std::vector<Clause>& out);
  /// `body` under clauses that bind locals. Unless all are lets, it is the list for each case.
  Expr under(std::vector<Clause> clauses, Expr body);

  [[nodiscard]] const Def* find_def(std::string_view name) const;
  std::size_t instantiate(const std::string& name, std::vector<Type> types, Place place);
  void count(std::size_t nodes, Place place);

  const Source* source_;
  const Constants& constants_;
  Library& library_;
  const Program* outer_;
  std::vector<Name> names_;
  std::vector<Instance> instances_;
  std::size_t slots_ = 0;
  std::size_t most_slots_ = 0;
  bool numbers_only_ = true;
  // No two names of one rule or routine share a local, so expressions may be put inside others.
  std::int64_t locals_ = 0;
  std::size_t nodes_ = 0;
  std::size_t depth_ = 0;
};

/// Makes a list of checked expressions without copying them.
template <class... Args>
std::vector<Expr> exprs(Args&&... args) {
  std::vector<Expr> all;
  (all.push_back(std::forward<Args>(args)), ...);
  return all;
}

}  // namespace grundy::rules
