#include "games/heaps/heap_pictures.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "grundy/error.hpp"
#include "model/field_text.hpp"
#include "model/traits.hpp"

namespace grundy {
namespace {

using Sizes = std::vector<std::size_t>;

constexpr std::size_t longest_row = 48;
constexpr std::size_t most_rows = 24;
constexpr double row_height = 1.25;

[[noreturn]] void give_up_drawing() { throw LimitReached(Limit::size, tr("there is no picture")); }

Sizes drawable_sizes(Key numbers, std::size_t largest) {
  if (numbers.size() > most_rows) give_up_drawing();
  Sizes sizes;
  for (const Integer& number : numbers) {
    if (number < 0 || number > largest) give_up_drawing();
    sizes.push_back(static_cast<std::size_t>(number.clamped()));
  }
  return sizes;
}

// A user's rule may run for any time, or lead into other games, and then there is no picture.
class OwnOptions final : public OptionSink {
 public:
  OwnOptions(const Game& game, Key key) : game_(game) {
    try {
      game.options(key, *this);
    } catch (const Error&) {
      give_up_drawing();
    }
  }

  bool add(Option option) override {
    charge(most_work / max_gestures);
    if (std::ranges::any_of(option, [&](const Part& part) { return part.game != &game_; }))
      give_up_drawing();
    found_.emplace_back(option);
    return true;
  }
  void charge(std::uint64_t work) override {
    if ((work_ += work) > most_work) give_up_drawing();
  }
  void charge_memory(std::uint64_t /*bytes*/) override {}

  [[nodiscard]] const std::vector<Position>& found() const { return found_; }

 private:
  static constexpr std::uint64_t most_work = 20'000'000;

  const Game& game_;
  std::vector<Position> found_;
  std::uint64_t work_ = 0;
};

std::vector<Part> parts_in(const Position& option) {
  std::vector<Part> parts;
  parts.reserve(option.part_count());
  for (std::size_t i = 0; i < option.part_count(); ++i) parts.push_back(option.part(i));
  return parts;
}

Sizes spots_between(std::size_t first, std::size_t end) {
  Sizes spots(end - first);
  std::iota(spots.begin(), spots.end(), first);
  return spots;
}

// Its size, and then its stones. Returns the first stone's spot.
std::size_t add_row(Canvas& canvas, std::size_t row, std::size_t size, Shape shape,
                    std::size_t apart = 1) {
  const std::size_t label = canvas.add(Shape::text, 0, row, std::to_string(size));
  for (std::size_t i = 0; i < size; ++i) canvas.add(shape, 1 + (apart * i), row);
  for (std::size_t spot = label; spot <= label + size; ++spot) canvas[spot].y *= row_height;
  return label + 1;
}

// What a move leaves at the two ends of a row.
struct Ends {
  std::size_t left = 0;
  std::size_t right = 0;
};

Ends ends_of(const Position& option, std::size_t size) {
  Sizes left;
  for (const Part& part : parts_in(option)) {
    if (part.key[0] != 0) left.push_back(drawable_sizes(part.key, size)[0]);
  }
  if (left.size() > 2 || left == Sizes{size}) give_up_drawing();
  left.resize(2);
  if (left[0] + left[1] > size) give_up_drawing();
  return {.left = left[0], .right = left[1]};
}

// How a game's rows look, from what its moves do.
struct RowStyle {
  bool splits = false;
  bool gaps = false;  // A move may split a row and take nothing.

  [[nodiscard]] bool pins() const { return splits && !gaps; }

  void learn(const std::vector<Position>& options, std::size_t size) {
    for (const Position& option : options) {
      const Ends ends = ends_of(option, size);
      splits = splits || ends.right > 0;
      gaps = gaps || ends.left + ends.right == size;
    }
  }
};

void draw_heap(std::size_t row, std::size_t size, const std::vector<Position>& options,
               RowStyle style, Canvas& canvas) {
  const std::size_t first =
      add_row(canvas, row, size, style.pins() ? Shape::pin : Shape::stone, style.gaps ? 2 : 1);
  for (std::size_t gap = 1; style.gaps && gap < size; ++gap) {
    const std::size_t spot = canvas.add(Shape::cut, 2 * gap, row, ":");
    canvas[spot].y = canvas[first].y;
  }
  for (const Position& option : options) {
    const Ends ends = ends_of(option, size);
    const bool from_either_end = style.pins() || ends.right > 0;
    const auto offer = [&](std::size_t left, std::size_t right) {
      const Sizes taken = spots_between(first + left, first + size - right);
      Sizes clicks{taken.empty() ? first + size + left - 1 : taken.front()};
      if (taken.size() > 1 && from_either_end) clicks.push_back(taken.back());
      canvas.move(row, clicks, taken.empty() ? clicks : taken, parts_in(option));
    };
    offer(ends.left, ends.right);
    if (ends.left != ends.right && from_either_end) offer(ends.right, ends.left);
  }
}

// From `row` down, in lines that fit a terminal. Returns the next free row.
std::size_t add_letters(Canvas& canvas, std::size_t row, Key letters) {
  constexpr std::size_t per_line = 20;
  if (2 * letters.size() > most_rows * per_line) give_up_drawing();
  for (std::size_t place = 0; place < letters.size(); ++place) {
    const std::string letter = text_of(letters.subspan(place, 1));
    const auto code = static_cast<char32_t>(letters[place].clamped());
    const bool seen =
        is_printable(code) && ascii_twin(code) != ' ' && code != 0xFFFE && code != 0xFFFF;
    const std::size_t top = row + (2 * (place / per_line));
    const std::size_t number =
        canvas.add(Shape::text, 1 + (place % per_line), top, std::to_string(place));
    const std::size_t tile = canvas.add(Shape::letter, 1 + (place % per_line), top + 1,
                                        seen ? letter : escape_name(letter));
    canvas[number].y *= row_height;
    canvas[tile].y = canvas[number].y + 1;
  }
  return row + (2 * ((letters.size() + per_line - 1) / per_line));
}

}  // namespace

void draw_plainly(const Game& game, Key numbers, Canvas& canvas) {
  const GameTraits traits = traits_of(game);
  constexpr Field heaps = Field::list;
  const Fields fields = traits.fields.empty() ? Fields(&heaps, 1) : traits.fields;
  const std::vector<Key> all = split_fields(fields, numbers);
  std::size_t row = 0;
  for (std::size_t i = 0; i < fields.size(); ++i) {
    if (fields.size() > 1) {
      const std::string name = traits.number_names[i] + ':';
      const std::size_t caption = canvas.add(
          Shape::text, 0, row++, fields[i] == Field::number ? name + ' ' + brief(all[i][0]) : name);
      canvas[caption].y *= row_height;
    }
    if (fields[i] == Field::string) {
      row = add_letters(canvas, row, all[i]);
    } else if (fields[i] != Field::number) {
      for (const std::size_t size : drawable_sizes(all[i], longest_row))
        add_row(canvas, row++, size, Shape::stone);
    }
  }
}

void draw_heaps(const Game& game, Key numbers, Canvas& canvas) {
  const Sizes sizes = drawable_sizes(numbers, longest_row);
  // The look of a game must not change as its rows run short, so a longer row has a say too.
  const Integer sample = 12;
  RowStyle style;
  style.learn(OwnOptions(game, {&sample, 1}).found(), sample.clamped());
  std::vector<std::vector<Position>> options;
  for (const Integer& heap : numbers)
    style.learn(options.emplace_back(OwnOptions(game, {&heap, 1}).found()), heap.clamped());
  for (std::size_t row = 0; row < sizes.size(); ++row)
    draw_heap(row, sizes[row], options[row], style, canvas);
  if (style.pins()) {
    canvas.hint(tr("Choose a pin, or the first and last of a run of pins."));
  } else if (style.gaps) {
    canvas.hint(
        tr("Choose a gap to split a heap there, or a stone to take it and all to its right."));
  } else {
    canvas.hint(tr("Choose a stone, to take it and all to its right."));
  }
}

void draw_joint_heaps(const Game& game, Key key, std::size_t heaps, Canvas& canvas) {
  const Sizes sizes = drawable_sizes(key.first(heaps), longest_row);
  Sizes firsts;
  for (std::size_t row = 0; row < heaps; ++row)
    firsts.push_back(add_row(canvas, row, sizes[row], Shape::stone));
  const OwnOptions options(game, key);
  for (const Position& option : options.found()) {
    const Sizes left = drawable_sizes(option.part(0).key.first(heaps), longest_row);
    Sizes clicks;
    Sizes taken;
    for (std::size_t row = 0; row < heaps; ++row) {
      if (left[row] < sizes[row]) clicks.push_back(firsts[row] + left[row]);
      for (std::size_t i = left[row]; i < sizes[row]; ++i) taken.push_back(firsts[row] + i);
    }
    canvas.move(std::move(clicks), std::move(taken), option.part(0));
  }
  canvas.hint(heaps == 1 ? tr("Choose a stone, to take it and all to its right.")
                         : tr("In each heap that you take from, choose the first stone to go."));
}

void draw_stairs(const Game& game, Key key, Canvas& canvas) {
  const Sizes sizes = drawable_sizes(key, most_rows);
  std::size_t floor = 0;
  for (std::size_t step = 0; step < sizes.size(); ++step)
    floor = std::max(floor, step + sizes[step]);
  Sizes firsts;
  for (std::size_t step = 0; step < sizes.size(); ++step) {
    firsts.push_back(canvas.add(Shape::step, step, floor - step, std::to_string(step + 1)) + 1);
    for (std::size_t i = 1; i <= sizes[step]; ++i) canvas.add(Shape::stone, step, floor - step - i);
  }
  const OwnOptions options(game, key);
  for (const Position& option : options.found()) {
    const Key after = option.part(0).key;
    std::size_t step = 0;
    while (after[step] >= key[step]) ++step;
    const Sizes moved =
        spots_between(firsts[step] + after[step].clamped(), firsts[step] + sizes[step]);
    canvas.move({moved.front()}, moved, option.part(0));
  }
  canvas.hint(tr("Choose a stone, to move it and all above it one step down."));
}

void draw_queen(const Game& game, Key key, Canvas& canvas) {
  constexpr std::size_t longest_side = 40;
  const Sizes at = drawable_sizes(key, longest_side);
  const std::size_t columns = at[1] + 1;
  for (std::size_t square = 0; square < (at[0] + 1) * columns; ++square) {
    const bool last = square == (at[0] * columns) + at[1];
    canvas.add(last ? Shape::queen : Shape::cell, 1 + (square % columns), 1 + (square / columns));
  }
  for (std::size_t i = 0; i <= at[0]; ++i) canvas.add(Shape::text, 0, 1 + i, std::to_string(i));
  for (std::size_t i = 0; i <= at[1]; ++i) canvas.add(Shape::text, 1 + i, 0, std::to_string(i));
  const OwnOptions options(game, key);
  for (const Position& option : options.found()) {
    const Sizes to = drawable_sizes(option.part(0).key, longest_side);
    const Sizes square{(to[0] * columns) + to[1]};
    canvas.move(square, square, option.part(0));
  }
  canvas.hint(tr("Choose where the queen goes: up, left, or diagonally towards the corner."));
}

}  // namespace grundy
