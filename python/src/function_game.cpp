// A game whose options come from Python. The package's Game turns states into keys and back.
#include <chrono>

#include "base/budget.hpp"
#include "base/words.hpp"
#include "bindings.hpp"
#include "gil.hpp"
#include "model/traits.hpp"

/// The Python object that holds a game's rules.
class grundy::Host {
 public:
  nanobind::weakref owner;
};

namespace grundy::python {
namespace {

// Rough nanoseconds for a step through a Python generator.
constexpr std::uint64_t work_per_option = 1000;

// A slow function is charged the time that it took, so that limits hold. A quick one is charged a
// fixed amount, so that answers do not depend on the clock.
class Stopwatch {
 public:
  [[nodiscard]] std::uint64_t work() const {
    const std::chrono::nanoseconds taken = std::chrono::steady_clock::now() - start_;
    return taken < std::chrono::microseconds(200) ? work_per_option
                                                  : static_cast<std::uint64_t>(taken.count());
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// Not translated: the package's names for the forms of a state, which are otherwise a count of
// numbers. With 0, a key is the serial number of a state.
Arity arity_of(const std::string& form) {
  if (form == "tuple" || form == "str") return {.least = 0, .most = SIZE_MAX};
  const std::size_t numbers = std::stoul(form);
  return numbers == 0 ? Arity{1, 2} : Arity{numbers, numbers};
}

void append_key(nb::handle key, std::vector<Integer>& numbers) {
  if (PyLong_Check(key.ptr())) return numbers.push_back(nb::cast<Integer>(key));
  for (const nb::handle number : nb::cast<nb::tuple>(key))
    numbers.push_back(nb::cast<Integer>(number));
}

// It refers to its owner weakly, and each Python object that holds a position holds the owner. So
// the collector sees every cycle, such as that through a function's globals.
class FunctionGame final : public Game, private Notation {
 public:
  FunctionGame(nb::handle owner, std::string name, const std::string& form, bool canonical,
               bool weight)
      : Game(std::move(name), arity_of(form)),
        host_{nb::weakref(owner)},
        serial_(form == "0"),
        letters_(form == "str"),
        has_canonical_(canonical),
        has_weight_(weight) {}
  FunctionGame(const FunctionGame&) = delete;
  FunctionGame& operator=(const FunctionGame&) = delete;
  ~FunctionGame() override {
    const WithGil held;
    host_.owner.reset();
  }

  void options(Key key, OptionSink& sink) const override {
    const WithGil held;
    const nb::object options = ask("_options", key);
    std::vector<Integer> numbers;
    std::vector<Part> parts;
    for (;;) {
      const Stopwatch stopwatch;
      const nb::object option = nb::steal(or_sleep([&] { return PyIter_Next(options.ptr()); }));
      if (!option.is_valid() && PyErr_Occurred() != nullptr) throw nb::python_error();
      sink.charge(stopwatch.work());
      if (!option.is_valid()) return;
      const nb::tuple described = nb::cast<nb::tuple>(option);
      if (const auto bytes = nb::cast<std::uint64_t>(described[0])) sink.charge_memory(bytes);
      if (!send(nb::cast<nb::list>(described[1]), numbers, parts, sink)) return;
    }
  }

  Key canonical(Key key, std::vector<Integer>& spare) const override {
    if (!has_canonical_) return key;
    const WithGil held;
    const nb::object least = ask("_canonical_key", key);
    spare.clear();
    append_key(least, spare);
    return spare;
  }

  [[nodiscard]] std::optional<std::uint64_t> weight(Key key) const override {
    if (!has_weight_) return std::nullopt;
    const WithGil held;
    return nb::cast<Integer>(ask("_weigh", key)).clamped();
  }

  [[nodiscard]] const Notation* notation() const override {
    return serial_ ? static_cast<const Notation*>(this) : nullptr;
  }
  [[nodiscard]] KeyShape key_shape() const override {
    return letters_ ? KeyShape::fields : Game::key_shape();
  }

 private:
  [[nodiscard]] GameTraits stated_traits() const override {
    static const std::string name = "s";
    static constexpr Field field = Field::string;
    const std::size_t count = letters_ ? 1 : 0;
    return {.number_names = {&name, count},
            .fields = {&field, count},
            .host = &host_,
            .from_user_code = true};
  }

  [[nodiscard]] std::string spell(Key key) const override {
    const WithGil held;
    return nb::cast<std::string>(ask("_spell", key));
  }

  [[nodiscard]] std::optional<std::vector<Integer>> read(std::string_view /*text*/) const override {
    throw Error(tr("a position of {} is made in Python, not read from text", name()));
  }

  [[nodiscard]] nb::object ask(const char* method, Key key) const {
    // A key is an int where a state is one number, and else a tuple of them.
    const nb::object numbers = serial_ || arity().is_one()
                                   ? to_python(key[0])
                                   : nb::tuple(nb::cast(std::vector(key.begin(), key.end())));
    return call(host_.owner().attr(method), numbers);
  }

  // Each piece is a key of this game, or a position of any.
  bool send(const nb::list& pieces, std::vector<Integer>& numbers, std::vector<Part>& parts,
            OptionSink& sink) const {
    std::size_t total = 0;
    for (const nb::handle piece : pieces)
      total += nb::isinstance<nb::tuple>(piece) ? nb::len(piece) : 1;
    numbers.clear();
    numbers.reserve(total);  // The parts point into it.
    parts.clear();
    bool foreign = false;
    for (const nb::handle piece : pieces) {
      if (nb::isinstance<Position>(piece)) {
        const auto& position = nb::cast<const Position&>(piece);
        for (std::size_t i = 0; i < position.part_count(); ++i) parts.push_back(position.part(i));
        foreign = true;
      } else {
        const std::size_t first = numbers.size();
        append_key(piece, numbers);
        parts.push_back({.game = this, .key = Key(numbers).subspan(first)});
      }
    }
    if (!foreign) return sink.add(parts);
    // The sink may now solve a built-in game, which can take long.
    const WithoutGil released;
    return sink.add(parts);
  }

  Host host_;
  bool serial_;
  bool letters_;
  bool has_canonical_;
  bool has_weight_;
};

bool holds_only_ints_and_strings(nb::handle set) {
  for (const nb::handle member : set) {
    if (!PyLong_CheckExact(member.ptr()) && !PyUnicode_CheckExact(member.ptr())) return false;
  }
  return true;
}

// Whether two equal values also have equal types, all through their tuples and frozensets.
bool same_types(nb::handle first, nb::handle second) {
  std::vector<std::pair<nb::handle, nb::handle>> waiting;
  for (nb::handle a = first, b = second;;) {
    if (!a.is(b)) {
      if (!a.type().is(b.type())) return false;
      if (PyTuple_Check(a.ptr())) {
        const Py_ssize_t size = std::min(PyTuple_Size(a.ptr()), PyTuple_Size(b.ptr()));
        for (Py_ssize_t i = 0; i < size; ++i)
          waiting.emplace_back(PyTuple_GetItem(a.ptr(), i), PyTuple_GetItem(b.ptr(), i));
      } else if (PyFrozenSet_CheckExact(a.ptr()) &&
                 !(holds_only_ints_and_strings(a) && holds_only_ints_and_strings(b))) {
        const nb::dict members;
        for (const nb::handle member : a) members[member] = member;
        for (const nb::handle member : b) waiting.emplace_back(nb::object(members[member]), member);
      }
    }
    if (waiting.empty()) return true;
    std::tie(a, b) = waiting.back();
    waiting.pop_back();
  }
}

}  // namespace

nb::object python_owner(const Game& game) {
  const Host* const host = traits_of(game).host;
  return host == nullptr ? nb::none() : host->owner();
}

LawFunction function_of_keys(nb::handle function) {
  return [function](Key key) {
    const WithGil held;
    const Stopwatch stopwatch;
    const nb::object result = call(function, nb::cast(std::vector(key.begin(), key.end())));
    Budget::current().charge(stopwatch.work());
    return to_integer(result);
  };
}

void bind_function_game(nb::module_& module) {
  module.def("function_game", [](nb::handle owner, std::string name, const std::string& form,
                                 bool canonical, bool weight) {
    return GameHandle{
        std::make_shared<FunctionGame>(owner, std::move(name), form, canonical, weight)};
  });
  module.def("same_types", &same_types, nb::arg().none(), nb::arg().none());
}

}  // namespace grundy::python
