// A sentence becomes the set of the points that satisfy it, in a space with one dimension for each
// variable. `exists` projects a set, and `not` subtracts one. isl does both exactly.
#include "engines/proof/linear_logic.hpp"

#if __has_include(<isl/set.h>)

#include <algorithm>
#include <cstdlib>
#include <map>

#include "base/text.hpp"
#include "engines/proof/isl_library.hpp"
#include "engines/proof/linear_terms.hpp"

namespace grundy::proof {
namespace {

// isl cannot be interrupted, so each call may take only this many of its steps, which is about half
// a second.
constexpr unsigned long most_isl_steps = 1'500'000;
// A rough cost of comparing two convex pieces.
constexpr std::uint64_t work_per_pair = 15'000;

const IslLibrary& isl() { return *IslLibrary::get(); }

// isl's functions consume their arguments, and give null once anything has failed.
template <class Object, auto Free>
class Owned {
 public:
  explicit Owned(Object* object) : object_(object) {
    if (object == nullptr) throw OutOfReach(tr("a linear sentence has too many cases"));
  }
  [[nodiscard]] Object* get() const { return object_.get(); }
  Object* give() { return object_.release(); }

 private:
  struct Deleter {
    void operator()(Object* object) const { (isl().*Free)(object); }
  };
  std::unique_ptr<Object, Deleter> object_;
};

using IslSet = Owned<isl_set, &IslLibrary::set_free>;
using IslTerm = Owned<isl_pw_aff, &IslLibrary::pw_aff_free>;
using IslTerms = Owned<isl_pw_multi_aff, &IslLibrary::pw_multi_aff_free>;
using IslAffine = Owned<isl_aff, &IslLibrary::aff_free>;
using IslNumber = Owned<isl_val, &IslLibrary::val_free>;

IslSet copy_of(const IslSet& set) { return IslSet(isl().set_copy(set.get())); }

Integer integer_of(const IslNumber& number) {
  const std::unique_ptr<char, decltype(&std::free)> text(isl().val_to_str(number.get()),
                                                         &std::free);
  if (!text) throw std::bad_alloc();
  const bool negative = *text == '-';
  return Integer::parse(text.get() + (negative ? 1 : 0)) * (negative ? -1 : 1);
}

std::size_t variables_in(const Expr& expr) {
  std::size_t count = expr.op == Op::variable ? static_cast<std::size_t>(expr.value) + 1 : 0;
  for (const Expr& arg : expr.args) count = std::max(count, variables_in(arg));
  return count;
}

std::size_t variables_in(const Sentence& sentence) {
  std::size_t count = 0;
  for (const Expr& arg : sentence.args) count = std::max(count, variables_in(arg));
  for (const Sentence& part : sentence.parts) count = std::max(count, variables_in(part));
  for (const std::size_t slot : sentence.bound) count = std::max(count, slot + 1);
  return count;
}

// The floor of an affine function, whose terms may be floors themselves.
Expr floor_of(const IslAffine& affine) {
  const IslNumber below(isl().aff_get_denominator_val(affine.get()));
  const auto whole = [&](isl_val* fraction) {
    return integer_of(IslNumber(isl().val_mul(fraction, isl().val_copy(below.get()))));
  };
  Expr sum = linear_constant(whole(isl().aff_get_constant_val(affine.get())));
  for (const isl_dim_type type : {isl_dim_in, isl_dim_div}) {
    for (int i = 0; i < isl().aff_dim(affine.get(), type); ++i) {
      const Integer factor = whole(isl().aff_get_coefficient_val(affine.get(), type, i));
      if (factor == 0) continue;
      Expr term = type == isl_dim_in ? rules::variable("", static_cast<std::size_t>(i))
                                     : floor_of(IslAffine(isl().aff_get_div(affine.get(), i)));
      if (factor != 1) term = rules::make(Op::multiply, std::move(term), linear_constant(factor));
      sum = constant_in(sum) == 0 ? std::move(term)
                                  : rules::make(Op::add, std::move(term), std::move(sum));
    }
  }
  const Integer divisor = integer_of(below);
  return divisor == 1 ? sum : rules::make(Op::divide, std::move(sum), linear_constant(divisor));
}

class IslSpace {
 public:
  IslSpace(isl_ctx* context, std::size_t dimensions, Budget& budget)
      : context_(context), dimensions_(static_cast<unsigned>(dimensions)), budget_(budget) {}

  [[nodiscard]] IslSet naturals() const { return IslSet(isl().set_nat_universe(space())); }

  /// The points of `within` where the sentence is true, or else those where it is false.
  IslSet where(const Sentence& sentence, bool wanted, IslSet within) {
    using Kind = Sentence::Kind;
    if (isl().set_n_basic_set(within.get()) == 0) return within;
    switch (sentence.kind) {
      case Kind::test:
        return meet(std::move(within), where(linearised(sentence.args[0]), wanted));
      case Kind::law:
        return meet(std::move(within), where_obeyed(sentence, wanted));
      case Kind::negation:
        return where(sentence.parts[0], !wanted, std::move(within));
      case Kind::exists: {
        IslSet some = where(sentence.parts[0], /*wanted=*/true, naturals());
        for (const std::size_t slot : sentence.bound) {
          step(some, some);
          const auto place = static_cast<unsigned>(slot);
          some = IslSet(isl().set_insert_dims(
              isl().set_project_out(some.give(), isl_dim_set, place, 1), isl_dim_set, place, 1));
        }
        return combine(wanted ? isl().set_intersect : isl().set_subtract, std::move(within),
                       std::move(some));
      }
      default:
        break;
    }
    if ((sentence.kind == Kind::all) == wanted) {
      for (const Sentence& part : sentence.parts) within = where(part, wanted, std::move(within));
      return within;
    }
    IslSet some(isl().set_empty(space()));
    for (const Sentence& part : sentence.parts)
      some = join(std::move(some), where(part, wanted, copy_of(within)));
    return some;
  }

  IslTerms terms(std::span<const Expr> all) {
    std::optional<IslTerms> tuple;
    for (const Expr& each : all) {
      IslTerms next(isl().pw_multi_aff_from_pw_aff(term(linearised(each)).give()));
      tuple = tuple ? IslTerms(isl().pw_multi_aff_flat_range_product(tuple->give(), next.give()))
                    : std::move(next);
    }
    return std::move(tuple).value();
  }

  // Gives isl a new allowance of steps, and lets the limits be checked.
  void step(const IslSet& a, const IslSet& b) {
    const auto pieces = [](const IslSet& set) {
      return static_cast<std::uint64_t>(isl().set_n_basic_set(set.get())) + 1;
    };
    budget_.charge(work_per_pair * pieces(a) * (&a == &b ? 4 : pieces(b)) / 4);
    budget_.tick(quick_work);
    isl().ctx_reset_operations(context_);
  }

 private:
  [[nodiscard]] isl_space* space() const { return isl().space_set_alloc(context_, 0, dimensions_); }
  [[nodiscard]] isl_val* value_of(const Expr& constant) const {
    return constant.op == Op::constant
               ? isl().val_int_from_si(context_, constant.value)
               : isl().val_read_from_str(context_,
                                         constant_in(constant).value().to_string().c_str());
  }

  IslSet combine(isl_set* (*operation)(isl_set*, isl_set*), IslSet a, IslSet b) {
    step(a, b);
    return IslSet(operation(a.give(), b.give()));
  }
  IslSet meet(IslSet a, IslSet b) {
    return combine(isl().set_intersect, std::move(a), std::move(b));
  }
  static IslSet join(IslSet a, IslSet b) { return IslSet(isl().set_union(a.give(), b.give())); }

  // A law's set is built once, in a space of its own.
  IslSet where_obeyed(const Sentence& sentence, bool wanted) {
    const Law& law = *sentence.law;
    if (!law.formula || law.as_power) throw OutOfReach(tr("a law in the digits is not linear"));
    auto known = laws_.find({&law, wanted});
    if (known == laws_.end()) {
      IslSpace own(context_, sentence.args.size(), budget_);
      const std::vector<Expr> names = first_variables(sentence.args.size());
      std::vector<Sentence> parts;
      for (const Expr& name : names)
        parts.push_back(holds(rules::make(Op::less_equal, rules::number(0), name)));
      parts.push_back(holds(law.of_nimbers ? rules::make(Op::equal, *law.formula, names.back())
                                           : *law.formula));
      known =
          laws_
              .emplace(std::pair(&law, wanted), own.where(all_of(std::move(parts)), wanted,
                                                          IslSet(isl().set_universe(own.space()))))
              .first;
    }
    if (sentence.args.empty()) throw OutOfReach(tr("a law in the digits is not linear"));
    IslTerms args = terms(sentence.args);
    step(known->second, known->second);
    return IslSet(isl().set_preimage_pw_multi_aff(copy_of(known->second).give(), args.give()));
  }

  IslSet where(const Expr& test, bool wanted) {
    const std::vector<Expr>& args = test.args;
    if (test.op == Op::logical_not) return where(args[0], !wanted);
    if (test.op == Op::logical_and || test.op == Op::logical_or) {
      IslSet first = where(args[0], wanted);
      IslSet second = where(args[1], wanted);
      return (test.op == Op::logical_and) == wanted ? meet(std::move(first), std::move(second))
                                                    : join(std::move(first), std::move(second));
    }
    if (test.op == Op::choose) {
      IslSet first = meet(where(args[0], /*wanted=*/true), where(args[1], wanted));
      return join(std::move(first), meet(where(args[0], /*wanted=*/false), where(args[2], wanted)));
    }
    const Op op = is_test(test) ? test.op : Op::not_equal;
    IslTerm a = term(is_test(test) ? args[0] : test);
    IslTerm b = term(is_test(test) ? args[1] : rules::number(0));
    budget_.charge(work_per_pair);
    isl().ctx_reset_operations(context_);
    if (op == Op::equal || op == Op::not_equal)
      return IslSet(((op == Op::equal) == wanted ? isl().pw_aff_eq_set : isl().pw_aff_ne_set)(
          a.give(), b.give()));
    if (!wanted) std::swap(a, b);
    return IslSet(((op == Op::less) == wanted ? isl().pw_aff_lt_set : isl().pw_aff_le_set)(
        a.give(), b.give()));
  }

  IslTerm choice(const Expr& condition, const Expr& a, const Expr& b) {
    const auto piece = [&](const Expr& value, bool wanted) {
      IslTerm whole = term(value);
      IslSet part = where(condition, wanted);
      return IslTerm(isl().pw_aff_intersect_domain(whole.give(), part.give()));
    };
    IslTerm first = piece(a, /*wanted=*/true);
    IslTerm second = piece(b, /*wanted=*/false);
    budget_.tick(quick_work);
    return IslTerm(isl().pw_aff_union_add(first.give(), second.give()));
  }

  IslTerm term(const Expr& expr) {
    const std::vector<Expr>& args = expr.args;
    if (expr.op == Op::variable) {
      return IslTerm(isl().pw_aff_var_on_domain(isl().local_space_from_space(space()), isl_dim_set,
                                                static_cast<unsigned>(expr.value)));
    }
    if (args.empty())
      return IslTerm(isl().pw_aff_val_on_domain(isl().set_universe(space()), value_of(expr)));
    if (is_test(expr)) return choice(expr, rules::number(1), rules::number(0));
    if (expr.op == Op::choose) return choice(args[0], args[1], args[2]);
    if (expr.op == Op::logical_and) return choice(args[0], args[1], rules::number(0));
    if (expr.op == Op::logical_or) return choice(args[0], args[0], args[1]);
    IslTerm a = term(args[0]);
    if (expr.op == Op::multiply)
      return IslTerm(isl().pw_aff_scale_val(a.give(), value_of(args[1])));
    if (expr.op == Op::modulo) return IslTerm(isl().pw_aff_mod_val(a.give(), value_of(args[1])));
    if (expr.op == Op::divide)
      return IslTerm(isl().pw_aff_floor(isl().pw_aff_scale_down_val(a.give(), value_of(args[1]))));
    IslTerm b = term(args[1]);
    return IslTerm((expr.op == Op::add ? isl().pw_aff_add : isl().pw_aff_sub)(a.give(), b.give()));
  }

  isl_ctx* context_;
  unsigned dimensions_;
  Budget& budget_;
  std::map<std::pair<const Law*, bool>, IslSet> laws_;
};

class IslLogic final : public LinearLogic {
 public:
  explicit IslLogic(Budget& budget) : budget_(budget) {
    isl().options_set_on_error(context_.get(), ISL_ON_ERROR_CONTINUE);
    isl().ctx_set_max_operations(context_.get(), most_isl_steps);
  }

  [[nodiscard]] Message name() const override { return tr("linear arithmetic"); }

  std::optional<Point> find(const Sentence& sentence, std::size_t count,
                            std::span<const Expr> order) override {
    isl().ctx_reset_operations(context_.get());
    IslSpace space(context_.get(), std::max(count, variables_in(sentence)), budget_);
    IslSet set = space.where(sentence, /*wanted=*/true, space.naturals());
    space.step(set, set);
    const isl_bool empty = isl().set_is_empty(set.get());
    if (empty == isl_bool_error) throw OutOfReach(tr("a linear sentence has too many cases"));
    if (empty == isl_bool_true) return std::nullopt;
    if (!order.empty()) {
      std::vector<Expr> columns(order.begin(), order.end());
      std::ranges::copy(first_variables(count), std::back_inserter(columns));
      IslTerms ordered = space.terms(columns);
      set = IslSet(isl().set_lexmin(
          isl().set_apply(set.give(), isl().map_from_pw_multi_aff(ordered.give()))));
    }
    const Owned<isl_point, &IslLibrary::point_free> found(isl().set_sample_point(set.give()));
    Point point;
    for (std::size_t i = 0; i < count; ++i) {
      point.push_back(integer_of(IslNumber(isl().point_get_coordinate_val(
          found.get(), isl_dim_set, static_cast<int>(order.size() + i)))));
    }
    return point;
  }

  std::vector<std::vector<Expr>> choices(const Sentence& some) override {
    isl().ctx_reset_operations(context_.get());
    IslSpace space(context_.get(), variables_in(some), budget_);
    IslSet set = space.where(some.parts[0], /*wanted=*/true, space.naturals());
    space.step(set, set);
    const auto count = static_cast<int>(some.bound.size());
    isl_map* map = isl().map_add_dims(isl().map_from_domain(set.give()), isl_dim_out,
                                      static_cast<unsigned>(count));
    for (int i = 0; i < count; ++i) {
      const auto place = static_cast<unsigned>(some.bound[static_cast<std::size_t>(i)]);
      map = isl().map_equate(map, isl_dim_in, static_cast<int>(place), isl_dim_out, i);
      map = isl().map_insert_dims(isl().map_project_out(map, isl_dim_in, place, 1), isl_dim_in,
                                  place, 1);
    }
    const IslTerms least(isl().map_lexmin_pw_multi_aff(map));
    std::vector<Owned<isl_multi_aff, &IslLibrary::multi_aff_free>> pieces;
    const auto keep = [](isl_set* domain, isl_multi_aff* values, void* kept) {
      isl().set_free(domain);
      if (values == nullptr) return isl_stat_error;
      static_cast<decltype(pieces)*>(kept)->emplace_back(values);
      return isl_stat_ok;
    };
    if (isl().pw_multi_aff_foreach_piece(least.get(), keep, &pieces) != isl_stat_ok)
      throw OutOfReach(tr("a linear sentence has too many cases"));
    std::vector<std::vector<Expr>> all;
    for (const auto& piece : pieces) {
      std::vector<Expr>& choice = all.emplace_back();
      for (int i = 0; i < count; ++i)
        choice.push_back(floor_of(IslAffine(isl().multi_aff_get_aff(piece.get(), i))));
    }
    return all;
  }

 private:
  Owned<isl_ctx, &IslLibrary::ctx_free> context_{isl().ctx_alloc()};
  Budget& budget_;
};

}  // namespace

std::unique_ptr<LinearLogic> make_linear_logic(Budget& budget) {
  return IslLibrary::get() != nullptr ? std::make_unique<IslLogic>(budget) : nullptr;
}

}  // namespace grundy::proof

#else

namespace grundy::proof {

std::unique_ptr<LinearLogic> make_linear_logic(Budget& /*budget*/) { return nullptr; }

}  // namespace grundy::proof

#endif
