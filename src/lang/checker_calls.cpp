// Calls of functions: those of numbers, those of lists and strings, and the text's own defs.
#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "lang/checker.hpp"
#include "lang/functions.hpp"

namespace grundy::rules {
namespace {

constexpr std::size_t most_instances = 10'000;
// Up to this size, a def's body takes the place of its call, where the engines can see into it.
constexpr std::size_t largest_inlined = 200;

bool binds_locals(const Expr& expr) {
  return expr.op == Op::let || expr.op == Op::for_each ||
         std::ranges::any_of(expr.args, binds_locals);
}

std::size_t size_with(const Expr& body, std::span<const Expr> args) {
  std::size_t size = body.op == Op::local ? args[static_cast<std::size_t>(body.value)].size : 1;
  for (const Expr& part : body.args) size += size_with(part, args);
  return size;
}

Expr substituted(const Expr& body, std::span<const Expr> args) {
  if (body.op == Op::local) {
    const Expr& arg = args[static_cast<std::size_t>(body.value)];
    Expr same = arg;
    same.type = body.type;
    return same;
  }
  Expr copy = body;
  copy.depth = copy.size = 1;
  for (Expr& part : copy.args) {
    part = substituted(part, args);
    copy.depth = std::max(copy.depth, part.depth + 1);
    copy.size += part.size;
  }
  return copy;
}

}  // namespace

bool is_reserved_function(std::string_view name) {
  return std::ranges::count(functions(), name, &Function::name) +
             std::ranges::count(list_functions(), name, &ListFunction::name) >
         0;
}

// One call of a built-in function.
class Checker::Call {
 public:
  Call(Checker& checker, const Expr& written)
      : checker_(checker), written_(written), place_(written.place), args_(written.args) {}

  Expr check() {
    const std::string& name = written_.name;
    const auto* const entry = std::ranges::find(table, name, &Entry::name);
    if (entry == table.end() || ((name == "min" || name == "max") && folds_numbers()))
      return of_numbers();
    if (!args_.empty() && args_.back().op == Op::keyword && args_.back().name == entry->keyword) {
      keyword_ = args_.back().args.data();
      args_ = args_.first(args_.size() - 1);
    }
    if (args_.size() < entry->least || args_.size() > entry->most)
      checker_.refuse(place_, tr("this is written {}", entry->usage));
    step_ = entry->step;
    return (this->*entry->check)();
  }

 private:
  struct Entry {
    std::string_view name;
    std::string_view usage;
    std::size_t least;
    std::size_t most;
    Expr (Call::*check)();
    ListStep step = ListStep::copy;
    std::string_view keyword = {};
  };
  static const std::array<Entry, 27> table;

  bool folds_numbers() {
    if (args_.size() < 2 || args_.back().op == Op::keyword) return false;
    first_ = checker_.any(args_[0]);
    return !first_->type.is_sequence();
  }

  Expr arg(std::size_t i) { return i == 0 && first_ ? std::move(*first_) : checker_.any(args_[i]); }
  Expr whole(std::size_t i) { return checker_.expect_number(arg(i)); }
  Expr sequence(std::size_t i) { return checker_.expect_sequence(arg(i)); }
  Expr typed(std::size_t i, const Type& type) { return checker_.expect_type(arg(i), type); }
  Expr string(std::size_t i) {
    Expr text = typed(i, Type::string());
    text.type = Type::string();
    return text;
  }
  Expr step(ListStep which, std::vector<Expr> args, Type type = {}) {
    return checker_.step(which, place_, std::move(args), std::move(type));
  }
  Expr same_type(ListStep which, Expr list) {
    const Type type = list.type;
    return step(which, exprs(std::move(list)), type);
  }

  Expr of_numbers() {
    const std::string& name = written_.name;
    const auto function = std::ranges::find(functions(), name, &Function::name);
    const auto lister = std::ranges::find(list_functions(), name, &ListFunction::name);
    const bool lists = function == functions().end();
    if (lists && lister == list_functions().end()) {
      std::vector<std::string_view> names;
      for (const auto& [own, def] : checker_.library_.defs) names.push_back(own);
      for (const Function& each : functions()) names.push_back(each.name);
      for (const ListFunction& each : list_functions()) names.push_back(each.name);
      for (const Entry& each : table) names.push_back(each.name);
      checker_.refuse(place_,
                      tr("there is no function called {}{}", quote(name), suggestion(name, names)));
    }
    const bool folds = !lists && function->arity == 2;
    if (folds ? args_.size() < 2 : args_.size() != 1) {
      checker_.refuse(place_, folds ? tr("{} takes two numbers or more", name)
                                    : tr("{} takes one number", name));
    }
    Expr result = whole(0);
    for (std::size_t i = folds ? 1 : 0; i < args_.size(); ++i) {
      result = checker_.node(lists ? Op::list_call : Op::call, place_,
                             folds ? exprs(std::move(result), whole(i)) : exprs(std::move(result)));
      result.name = name;
      result.value = lists ? lister - list_functions().begin() : function - functions().begin();
    }
    return result;
  }

  Expr length() {
    Expr list = arg(0);
    if (!list.type.is(Type::Kind::tuple)) list = checker_.expect_sequence(std::move(list));
    return step(step_, exprs(std::move(list)));
  }

  // Several arguments are the items of the list.
  Expr items() {
    if (args_.size() == 1) return sequence(0);
    std::vector<Expr> all;
    for (std::size_t i = 0; i < args_.size(); ++i) all.push_back(arg(i));
    return checker_.expect_sequence(checker_.list_of(std::move(all), place_));
  }

  Expr reduce() { return step(step_, exprs(checker_.expect_type(items(), Type::numbers()))); }

  Expr extreme() {
    std::vector<Clause> lets;
    Expr list = items();
    if (keyword_ != nullptr) list = checker_.share(std::move(list), /*in_rule=*/false, lets);
    Expr item = checker_.seen_item(step(step_, {list}, list.type.item()), list.type);
    if (keyword_ == nullptr) return item;
    return checker_.under(std::move(lets), checker_.choice(place_, checker_.truth(list), item,
                                                           checker_.any(*keyword_)));
  }

  // `any` looks for an item that is not false, and `all` for one that is. Both stop at the first.
  Expr quantifier() {
    const bool all = written_.name == "all";
    std::vector<Clause> loop;
    Expr item = checker_.truth(checker_.each_item(args_[0], "_", /*in_rule=*/false, loop));
    Expr is_false = checker_.node(Op::logical_not, place_, exprs(std::move(item)));
    Expr found = checker_.member(
        place_, rules::number(all ? 1 : 0),
        checker_.under(std::move(loop), checker_.list_of(exprs(std::move(is_false)), place_)));
    return all ? checker_.node(Op::logical_not, place_, exprs(std::move(found))) : found;
  }

  Expr rearrange() {
    Expr result = same_type(step_, sequence(0));
    if (keyword_ == nullptr) return result;
    std::vector<Clause> lets;
    result = checker_.share(std::move(result), /*in_rule=*/false, lets);
    return checker_.under(std::move(lets),
                          checker_.choice(place_, checker_.test(*keyword_),
                                          same_type(ListStep::reversed, result), result));
  }

  Expr listed() {
    std::vector<Clause> loop;
    Expr item = checker_.each_item(written_.name == "list" ? args_[0] : written_, "_",
                                   /*in_rule=*/false, loop);
    return checker_.under(std::move(loop), checker_.list_of(exprs(std::move(item)), place_));
  }

  Expr search() {
    Expr list = sequence(0);
    const bool text = list.type.is_string();
    Expr wanted = text ? string(1) : typed(1, list.type.item());
    if (!text)
      list.type = Type::list_of(checker_.expect_alike(list.type.item(), wanted.type, place_));
    Expr result = step(step_, exprs(std::move(list), std::move(wanted)));
    return written_.name == "index" ? step(ListStep::found, exprs(std::move(result))) : result;
  }

  Expr choose() {
    Expr list = sequence(0);
    const Type type = Type::list_of(list.type);
    return step(step_, exprs(std::move(list), whole(1)), type);
  }

  Expr product() {
    // In product([0..2, 0..3]) each range is one of the lists.
    const bool spread = args_.size() == 1 && args_[0].op == Op::list;
    if (spread) args_ = args_[0].args;
    std::vector<Expr> all;
    for (std::size_t i = 0; (spread || args_.size() > 1) && i < args_.size(); ++i)
      all.push_back(sequence(i));
    Expr lists = spread || args_.size() > 1 ? checker_.list_of(std::move(all), place_) : arg(0);
    lists = checker_.expect_sequence(std::move(lists));
    const Type& each = lists.type.item();
    if (each.is(Type::Kind::nothing)) lists.type = Type::list_of(Type::list_of(each));
    if (!lists.type.item().is(Type::Kind::list) && !lists.type.item().is_string()) {
      checker_.refuse(lists.place, tr("expected {}, but this is {}", tr("a list of lists"),
                                      lists.type.described()));
    }
    return same_type(step_, std::move(lists));
  }

  Expr range() {
    Expr first = args_.size() == 1 ? rules::number(0) : whole(0);
    Expr end = whole(args_.size() == 1 ? 0 : 1);
    if (args_.size() == 3)
      return step(step_, exprs(std::move(first), std::move(end), whole(2)), Type::numbers());
    Expr last = checker_.node(Op::subtract, place_, exprs(std::move(end), rules::number(1)));
    return checker_.node(Op::range, place_, exprs(std::move(first), std::move(last)));
  }

  Expr convert() {
    Expr given = arg(0);
    const Type wanted = step_ == ListStep::integer ? Type() : Type::string();
    if (common_type(given.type, wanted)) return given;
    return step(
        step_,
        exprs(checker_.expect_type(std::move(given), wanted.is_number() ? Type::string() : Type())),
        wanted);
  }

  Expr code() {
    Expr letter = step(ListStep::unpack, exprs(string(0), rules::number(1)), Type::numbers());
    if (is_step(letter.args[0], ListStep::letter)) return letter.args[0].args[0];
    return checker_.node(Op::index, place_, exprs(std::move(letter), rules::number(0)));
  }

  Expr glue() {
    Expr separator = string(0);
    std::vector<Clause> loop;
    Expr item = checker_.expect_type(checker_.each_item(args_[1], "_", /*in_rule=*/false, loop),
                                     Type::string());
    Expr strings = checker_.under(std::move(loop), checker_.list_of({item}, place_));
    return step(step_, exprs(std::move(separator), std::move(strings)), Type::string());
  }

  Expr split() {
    Expr text = string(0);
    Expr pieces = step(step_, exprs(std::move(text), string(1)), Type::list_of(Type::string()));
    if (args_.size() == 2) return pieces;
    return step(ListStep::glue, exprs(string(2), std::move(pieces)), Type::string());
  }

  Checker& checker_;
  const Expr& written_;
  Place place_;
  std::span<const Expr> args_;
  std::optional<Expr> first_;  // If the first argument has been checked already.
  const Expr* keyword_ = nullptr;
  ListStep step_ = ListStep::copy;
};

// Not translated: the text is code.
const std::array<Checker::Call::Entry, 27> Checker::Call::table{{
    {"len", "len(a)", 1, 1, &Call::length, ListStep::length},
    {"sum", "sum(a)", 1, 1, &Call::reduce, ListStep::total},
    {"xor", "xor(a)", 1, SIZE_MAX, &Call::reduce, ListStep::nim_sum},
    {"mex", "mex(a)", 1, SIZE_MAX, &Call::reduce, ListStep::mex},
    {"min", "min(a), min(x, y, ...)", 1, SIZE_MAX, &Call::extreme, ListStep::least, "default"},
    {"max", "max(a), max(x, y, ...)", 1, SIZE_MAX, &Call::extreme, ListStep::greatest, "default"},
    {"any", "any(a)", 1, 1, &Call::quantifier},
    {"all", "all(a)", 1, 1, &Call::quantifier},
    {"sorted", "sorted(a)", 1, 1, &Call::rearrange, ListStep::sorted, "reverse"},
    {"reversed", "reversed(a)", 1, 1, &Call::rearrange, ListStep::reversed},
    {"distinct", "distinct(a)", 1, 1, &Call::rearrange, ListStep::distinct},
    {"list", "list(a)", 1, 1, &Call::listed},
    {"zip", "zip(a, b, ...)", 1, SIZE_MAX, &Call::listed},
    {"enumerate", "enumerate(a)", 1, 2, &Call::listed},
    {"count", "a.count(x)", 2, 2, &Call::search, ListStep::count},
    {"index", "a.index(x)", 2, 2, &Call::search, ListStep::find},
    {"find", "a.find(x)", 2, 2, &Call::search, ListStep::find},
    {"choose", "choose(a, k)", 2, 2, &Call::choose, ListStep::choose},
    {"product", "product(a, b, ...)", 1, SIZE_MAX, &Call::product, ListStep::product},
    {"range", "range(n), range(a, b), range(a, b, step)", 1, 3, &Call::range, ListStep::steps},
    {"int", "int(s)", 1, 1, &Call::convert, ListStep::integer},
    {"str", "str(n)", 1, 1, &Call::convert, ListStep::decimal},
    {"ord", "ord(c)", 1, 1, &Call::code},
    {"join", "s.join(a)", 2, 2, &Call::glue, ListStep::glue},
    {"split", "s.split(t)", 2, 2, &Call::split, ListStep::split},
    {"replace", "s.replace(t, u)", 3, 3, &Call::split, ListStep::split},
    {"tuple", "tuple(a)", 1, 1, &Call::rearrange},
}};

const Def* Checker::find_def(std::string_view name) const {
  for (const Library* library :
       {&library_, outer_ != nullptr ? outer_->library.get() : &library_}) {
    if (const auto found = library->defs.find(name); found != library->defs.end())
      return &found->second;
  }
  return nullptr;
}

Expr Checker::call(const Expr& written) {
  const bool method = written.value != 0;
  const Def* const def = method ? nullptr : find_def(written.name);
  if (def == nullptr) return Call(*this, written).check();
  if (written.args.size() != def->parameters.size()) {
    refuse(written.place,
           tr("{} takes {}, not {}", written.name,
              counted(def->parameters.size(), "{} value", "{} values"), written.args.size()));
  }
  std::vector<Expr> args;
  args.reserve(written.args.size());
  for (const Expr& arg : written.args) args.push_back(any(arg));
  return invoke(written.name, std::move(args), written.place);
}

std::size_t Checker::instantiate(const std::string& name, std::vector<Type> types, Place place) {
  const auto found = std::ranges::find_if(instances_, [&](const Instance& instance) {
    return instance.routine->name == name && instance.routine->parameters == types;
  });
  const auto at = static_cast<std::size_t>(found - instances_.begin());
  count(at / 16, place);
  if (found != instances_.end()) {
    found->recursive = found->recursive || !found->finished;
    return at;
  }
  if (library_.routines.size() == most_instances)
    refuse(place, tr("there are more than {} terms", max_nodes));
  Routine& routine =
      library_.routines.emplace_back(Routine{.name = name, .parameters = std::move(types)});
  routine.body.type = Type::nothing();
  instances_.push_back({.routine = &routine});

  // The body sees only its parameters and the constants.
  const Def& def = *find_def(name);
  const Source* const caller = source_;
  if (!library_.defs.contains(name)) source_ = &outer_->source;
  std::vector<Name> callers_names = std::exchange(names_, {});
  const std::int64_t callers_locals = locals_;
  for (std::size_t i = 0; i < def.parameters.size(); ++i) {
    names_.push_back({.name = def.parameters[i],
                      .meaning = {.op = Op::local,
                                  .value = static_cast<std::int64_t>(i),
                                  .name = def.parameters[i],
                                  .type = routine.parameters[i]}});
  }
  for (bool settled = false; !settled;) {
    // What was checked on the way took this routine's type to be the earlier one.
    instances_.resize(at + 1);
    locals_ = std::ssize(def.parameters);
    Expr body = any(def.body);
    body.type = expect_alike(routine.body.type, body.type, def.place);
    settled = !instances_[at].recursive || body.type == routine.body.type;
    routine.body = std::move(body);
  }
  instances_[at].finished = true;
  source_ = caller;
  names_ = std::move(callers_names);
  locals_ = callers_locals;
  return at;
}

Expr Checker::invoke(const std::string& name, std::vector<Expr> args, Place place) {
  std::vector<Type> types;
  for (const Expr& arg : args) {
    if (arg.type.is(Type::Kind::nothing)) return arg;
    types.push_back(arg.type);
  }
  const Instance instance = instances_[instantiate(name, std::move(types), place)];
  const Expr& body = instance.routine->body;
  // A list or a call is too dear to compute once for each use.
  const auto cheap = [](const Expr& arg) {
    const auto plain = [](const auto& self, const Expr& expr) -> bool {
      return expr.op != Op::invoke && (expr.args.empty() || expr.type.is_number()) &&
             std::ranges::all_of(expr.args, [&](const Expr& part) { return self(self, part); });
    };
    return plain(plain, arg);
  };
  if (instance.finished && !instance.recursive && library_.defs.contains(name) &&
      body.size <= largest_inlined && !binds_locals(body) && std::ranges::all_of(args, cheap) &&
      size_with(body, args) <= largest_inlined) {
    count(size_with(body, args), place);
    return substituted(body, args);
  }
  Expr call = node(Op::invoke, place, std::move(args), body.type);
  call.name = name;
  call.routine = instance.routine;
  return call;
}

}  // namespace grundy::rules
