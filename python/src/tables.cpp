// A table, and its memory as a NumPy array.
#include <nanobind/ndarray.h>

#include "model/traits.hpp"
#include "session.hpp"

namespace grundy::python {
namespace {

// The stored bytes, the width of a value, their number, and the index of cell 0.
nb::object stored_values(nb::pointer_and_handle<Table> self) {
  const std::optional<StoredValues> stored = self.p->stored();
  if (!stored) return nb::none();
  static constexpr std::uint8_t nothing = 0;
  const std::size_t size =
      stored->width == 0 ? (stored->count + 7) / 8 : stored->count * stored->width;
  using Bytes = nb::ndarray<nb::numpy, const std::uint8_t, nb::ndim<1>>;
  const Bytes bytes(size == 0 ? &nothing : stored->data, {size}, self.h);
  return nb::make_tuple(bytes, stored->width, stored->count, stored->first);
}

// The cells that have no number: those without a nimber, or draws among outcomes.
std::vector<std::uint64_t> cells_without_value(const Table& table) {
  const WithoutGil released;
  std::vector<std::uint64_t> cells;
  const GameTraits traits = traits_of(*table.game.game);
  if (traits.tokens == nullptr && traits.sudden_wins == nullptr) return cells;
  for (std::uint64_t cell = 0; cell < table.size(); ++cell) {
    if (table.outcomes ? table.outcome(cell) == Outcome::draw : !table.has_nimber(cell))
      cells.push_back(cell);
  }
  return cells;
}

nb::tuple summary_fields(const Table& table) {
  const Summary summary = [&] {
    const WithoutGil released;
    return table.summary();
  }();
  return nb::make_tuple(summary.losing, summary.drawn, summary.infinite, summary.sum, summary.max,
                        summary.max_cell, summary.sudden_wins);
}

}  // namespace

void bind_tables(nb::module_& module) {
  nb::class_<Table>(module, "Table")
      .def("reason", [](const Table& self) { return self.stop ? self.stop->reason : Message(); })
      .def("stored", &stored_values)
      .def("listed", &Table::listed)
      .def("key", &Table::numbers)
      .def("cells_without_value", &cells_without_value)
      .def("summary", &summary_fields)
      .def("nimber",
           [](const Table& self, const Integer& cell) {
             const bool none = self.infinite(cell) || (!self.outcomes && self.wins_at_once(cell));
             return none ? std::nullopt : std::optional(self.nimber(cell));
           })
      .def("outcome",
           [](const Table& self, const Integer& cell) { return to_string(self.outcome(cell)); });
}

}  // namespace grundy::python
