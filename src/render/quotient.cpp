// The answer to `quotient`.
#include "grundy/quotient.hpp"

#include "base/text.hpp"
#include "render/layout.hpp"

namespace grundy {
namespace {

void write_heap_classes(const QuotientAnswer& answer, Writer& out) {
  constexpr std::size_t per_row = 6;
  Rows rows{{tr("heap")}};
  for (std::size_t i = 0; i < std::min(per_row, answer.heaps.size()); ++i)
    rows[0].push_back(concat('+', i));
  for (std::size_t heap = 0; heap < answer.heaps.size(); ++heap) {
    if (heap % per_row == 0) rows.push_back({std::to_string(heap)});
    rows.back().emplace_back(answer.heaps[heap]);
  }
  rows.back().resize(rows[0].size());
  write_columns(out, rows, "  ");
}

void quotient_as_text(const QuotientAnswer& answer, const Style& style, Writer& out) {
  out << tr("{}, misere quotient", answer.game.game->name()) << '\n';
  if (answer.period) {
    out << tr("status: {}, for all heaps", colored(tr("proved"), Color::green, style)) << '\n'
        << tr("period: {}, from heap {}", answer.period->period, answer.period->start) << '\n';
  } else if (answer.to) {
    out << tr("status: {}, proved for heaps up to {}", colored(tr("partial"), Color::yellow, style),
              *answer.to)
        << '\n';
  } else {
    out << tr("status: {}", colored(tr("unknown"), Color::yellow, style)) << '\n';
  }
  if (answer.stop) out << labelled(tr("reason"), answer.stop->reason) << '\n';
  if (!answer.to) return;
  out << tr("order: {}, of which {} lost", answer.order, answer.losing.size()) << '\n';
  for (const auto& [label, items] :
       {std::pair(tr("generators: "), &answer.generators),
        std::pair(tr("relations: "), &answer.relations), std::pair(tr("lost: "), &answer.losing)}) {
    if (!items->empty()) write_paragraph(out, join(*items, ", "), label);
  }
  write_heap_classes(answer, out);
}

}  // namespace

void render(const QuotientAnswer& answer, const Style& style, const Output& output) {
  render_either(answer, style, output, [&](Writer& out) { quotient_as_text(answer, style, out); });
}

}  // namespace grundy
