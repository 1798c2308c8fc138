// Answers as text, JSON and other formats. Whatever is written ends with a new line.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "grundy/catalog.hpp"
#include "grundy/count.hpp"
#include "grundy/error.hpp"
#include "grundy/io.hpp"
#include "grundy/judge.hpp"
#include "grundy/laws.hpp"
#include "grundy/nimbers.hpp"
#include "grundy/period.hpp"
#include "grundy/prove.hpp"
#include "grundy/quotient.hpp"
#include "grundy/solve.hpp"
#include "grundy/style.hpp"
#include "grundy/table.hpp"

namespace grundy {

/// The most cells that a table may list. A summary has no such limit.
inline constexpr std::uint64_t max_listed_cells = 100'000'000'000;

/// Each throws Error, before it writes anything, if the style does not suit the answer.
void render(const Answer& answer, const Style& style, const Output& output);
void render(const Table& table, const Style& style, const Output& output);
void render(const PeriodAnswer& answer, const Style& style, const Output& output);
void render(const QuotientAnswer& answer, const Style& style, const Output& output);
void render(const CheckAnswer& answer, const Style& style, const Output& output);
void render(const GuessAnswer& answer, const Style& style, const Output& output);
void render(const ProveAnswer& answer, const Style& style, const Output& output);
void render(const CountAnswer& answer, const Style& style, const Output& output);
void render(const NimberAnswer& answer, const Style& style, const Output& output);
void render(const GameInfo& game, const Style& style, const Output& output);
void render(std::span<const GameInfo> games, const Style& style, const Output& output);
void render(std::span<const JudgeInfo> judges, const Style& style, const Output& output);
/// A question that failed, in the place of its answer.
void render(const Error& error, const Style& style, const Output& output);
void render(const Stop& stop, const Style& style, const Output& output);

template <class Subject>
std::string render(const Subject& subject, const Style& style = {}) {
  std::string text;
  render(subject, style, [&text](std::string_view piece) { text += piece; });
  return text;
}

}  // namespace grundy
