// What the formats of a table share.
#pragma once

#include <functional>

#include "render/layout.hpp"

namespace grundy {

/// Writing a cell ticks the current budget by this much.
inline constexpr std::uint64_t work_per_cell = 20;

/// "a = 0 to 5 and b = 0 to 9", or "a of length 0 to 4 with items 1 to 3".
Message describe_range(const Game& game, const Range& settled);

/// "nimbers of heaps 0 to 20", and so on.
Message table_title(const Table& table, const Style& style);
/// The same, with a warning if the table is unfinished.
Message finished_title(const Table& table, const Style& style);

/// What a position's parameters are called: a rule's own names, `n`, `vertex`, or `a`, `b`, `c`,
/// ...
std::vector<std::string> number_names(const Table& table);

/// Whether cells may be drawn or infinite.
bool has_cycles(const Table& table);

/// Whether cells may lack a nimber because they have the move `win`.
bool has_sudden_wins(const Table& table);

/// The cell's nimber, an infinite value such as "inf(0 2)", or "!" if it has the move `win`.
std::string nimber_text(const Table& table, std::uint64_t cell);

/// Visits the cells that the style lists: all of them, or the losing ones.
void for_each_listed(const Table& table, const Summary& summary, const Style& style,
                     const std::function<void(std::uint64_t cell)>& visit);

/// The fields that hold the cells, or their totals, and say how many there are. Returns the Stop
/// that cut the list short, if one did.
std::optional<Stop> write_cells(const Table& table, const Style& style, Json& json);
void write_plot(const Table& table, const Summary& summary, Writer& out);
void write_table_text(const Table& table, const Summary& summary, const Style& style, Writer& out);

}  // namespace grundy
