#include "lang/list_steps.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <numeric>

#include "base/text.hpp"

namespace grundy::rules {
namespace {

// Below this length, a quadratic method beats one that must first sort.
constexpr std::size_t short_list = 32;

class Stepper {
 public:
  Stepper(const Expr& step, Arena& arena, std::uint64_t& work)
      : step_(step), arena_(arena), work_(work) {}

  Value of_numbers(const Value* args) {
    switch (step_of(step_)) {
      case ListStep::found:
        if (args[0] < 0) fail(tr("index finds no such item"));
        return args[0];
      case ListStep::letter:
        return arena_.copy({args, 1});
      case ListStep::decimal:
        return arena_.string(std::to_string(args[0]));
      default:
        return counted_from(args[0], steps_between(args[0], args[1], args[2]), args[2]);
    }
  }

  Value of_list(Items a, const Value* args) {
    work_ += a.size();
    switch (step_of(step_)) {
      case ListStep::length:
        return std::ssize(a);
      case ListStep::total:
        return total(a);
      case ListStep::nim_sum:
        return std::accumulate(a.begin(), a.end(), Value{0}, std::bit_xor{});
      case ListStep::mex:
        return mex(a);
      case ListStep::least:
      case ListStep::greatest:
        if (a.empty()) fail(tr("an empty list has no least or greatest item"));
        return step_of(step_) == ListStep::least ? std::ranges::min(a, before())
                                                 : std::ranges::max(a, before());
      case ListStep::compare:
        return compare_values(args[0], args[1], step_.args[0].type, work_);
      case ListStep::count:
      case ListStep::find:
        return search(a, args[1]);
      case ListStep::integer:
        return integer(a);
      case ListStep::unpack:
        if (std::ssize(a) != args[1])
          fail(tr("there are {} names for {}", args[1], counted(a.size(), "{} item", "{} items")));
        return args[0];
      case ListStep::copy:
        return args[0];
      default:
        return new_list(a, args);
    }
  }

 private:
  [[noreturn]] void fail(const Message& why) const { throw Fault(step_.place, why); }

  [[nodiscard]] const Type& item_type() const { return step_.args[0].type.item(); }
  int order(Value a, Value b) { return compare_values(a, b, item_type(), work_); }
  struct Before {
    Stepper& stepper;
    bool nested;
    bool operator()(Value a, Value b) const { return nested ? stepper.order(a, b) < 0 : a < b; }
  };
  Before before() { return {.stepper = *this, .nested = item_type().is_sequence()}; }

  std::span<Value> allocate(std::size_t size) {
    work_ += size;
    return arena_.allocate(size);
  }
  std::span<Value> copy(Items a) {
    const std::span<Value> list = allocate(a.size());
    std::ranges::copy(a, list.begin());
    return list;
  }
  std::span<Value> sorted(Items a) {
    const std::span<Value> list = copy(a);
    work_ += 4 * a.size() * static_cast<std::size_t>(std::bit_width(a.size()));
    item_type().is_sequence() ? std::sort(list.begin(), list.end(), before()) : sort_numbers(list);
    return list;
  }

  Value new_list(Items a, const Value* args) {
    switch (step_of(step_)) {
      case ListStep::sorted:
        return value_of(sorted(a));
      case ListStep::reversed:
        return stride(a, left_out, left_out, -1);
      case ListStep::distinct:
        return distinct(a);
      case ListStep::join: {
        const std::span<Value> both = allocate(a.size() + items_of(args[1]).size());
        std::ranges::copy(items_of(args[1]), std::ranges::copy(a, both.begin()).out);
        return value_of(both);
      }
      case ListStep::repeat:
        return repeat(a, args[1]);
      case ListStep::remove:
        return remove(a, items_of(args[1]));
      case ListStep::slice: {
        const auto [first, last] = slice_bounds(a.size(), args[1], args[2]);
        return value_of(copy(a.subspan(first, last - first)));
      }
      case ListStep::stride:
        return stride(a, args[1], args[2], args[3]);
      case ListStep::choose:
        return choose(a, args[1]);
      case ListStep::product:
        return product(a);
      case ListStep::glue:
        return glue(a, items_of(args[1]));
      default:
        return split(a, items_of(args[1]));
    }
  }

  [[nodiscard]] Value total(Items a) const {
    __int128 sum = 0;
    for (const Value item : a) sum += item;
    if (sum != static_cast<Value>(sum)) fail(tr("overflow: {} does not fit 64 bits", "sum(...)"));
    return static_cast<Value>(sum);
  }

  Value mex(Items a) {
    const std::span<Value> seen = allocate(a.size() + 1);
    std::ranges::fill(seen, 0);
    for (const Value item : a) {
      if (item >= 0 && item < std::ssize(a)) seen[static_cast<std::size_t>(item)] = 1;
    }
    return std::ranges::find(seen, 0) - seen.begin();
  }

  [[nodiscard]] Value integer(Items a) const {
    std::string text;
    for (const Value code : a) text += code < 0x80 ? static_cast<char>(code) : '?';
    Value number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size())
      fail(tr("{} is not a whole number of 64 bits", quote(text)));
    return number;
  }

  bool starts_at(Items text, std::size_t place, Items part) {
    if (part.size() > text.size() - place) return false;
    const auto end = std::ranges::mismatch(part, text.subspan(place)).in1;
    require_room((work_ += static_cast<std::size_t>(end - part.begin())) / 64);
    return end == part.end();
  }

  // In a string, as in Python, the copies that are counted do not overlap.
  Value search(Items a, Value wanted) {
    const bool text = step_.args[0].type.is_string();
    const bool nested = item_type().is_sequence();
    const std::size_t width = text ? items_of(wanted).size() : 1;
    Value count = 0;
    for (std::size_t i = 0; i + width <= a.size(); ++i) {
      if (text     ? !starts_at(a, i, items_of(wanted))
          : nested ? order(a[i], wanted) != 0
                   : a[i] != wanted)
        continue;
      if (step_of(step_) == ListStep::find) return static_cast<Value>(i);
      ++count;
      i += std::max<std::size_t>(width, 1) - 1;
    }
    return step_of(step_) == ListStep::find ? -1 : count;
  }

  // Keeps the items for which `keep(first)` holds, where `first` is the place of the first of the
  // item's equals in `keys`, which are sorted; it is past the end if there is none.
  template <class Keep>
  Value filter(Items a, Items keys, Keep keep) {
    const std::span<Value> kept = allocate(a.size());
    std::size_t count = 0;
    for (const Value item : a) {
      const auto [first, last] = std::equal_range(keys.begin(), keys.end(), item, before());
      if (first == last || keep(static_cast<std::size_t>(first - keys.begin()), last - first))
        kept[count++] = item;
    }
    return Arena::shorten(kept, count);
  }

  Value distinct(Items a) {
    const std::span<Value> met = allocate(a.size());
    std::ranges::fill(met, 0);
    return filter(a, sorted(a), [&](std::size_t key, Value) { return met[key]++ == 0; });
  }

  Value remove(Items a, Items b) {
    if (!item_type().is_sequence() && b.size() <= short_list) {
      const std::span<Value> list = copy(a);
      return Arena::shorten(list, remove_numbers(list, b));
    }
    const std::span<Value> met = allocate(b.size());
    std::ranges::fill(met, 0);
    return filter(a, sorted(b),
                  [&](std::size_t key, Value copies) { return met[key]++ >= copies; });
  }

  Value repeat(Items a, Value times) {
    const auto copies = static_cast<std::uint64_t>(a.empty() ? 0 : std::max<Value>(times, 0));
    require_room(copies);
    require_room(copies * a.size());
    const std::span<Value> list = allocate(static_cast<std::size_t>(copies) * a.size());
    for (auto out = list.begin(); out != list.end();) out = std::ranges::copy(a, out).out;
    return value_of(list);
  }

  [[nodiscard]] std::size_t steps_between(Value first, Value last, Value step) const {
    if (step == 0) fail(tr("a step cannot be 0"));
    const __int128 count = (__int128{last} - first + step + (step > 0 ? -1 : 1)) / step;
    require_room(static_cast<std::uint64_t>(std::max<__int128>(count, 0)));
    return static_cast<std::size_t>(std::max<__int128>(count, 0));
  }

  Value counted_from(Value first, std::size_t count, Value step, const Value* source = nullptr) {
    const std::span<Value> list = allocate(count);
    for (std::size_t i = 0; i < count; ++i) {
      if (i > 0) first += step;
      list[i] = source != nullptr ? source[first] : first;
    }
    return value_of(list);
  }

  Value stride(Items a, Value first, Value last, Value step) {
    const Value size = std::ssize(a);
    const Value low = step < 0 ? -1 : 0;
    const auto place = [&](Value given, bool at_top) {
      if (given == left_out) return at_top ? size + low : low;
      return std::clamp(given < 0 ? given + size : given, low, size + low);
    };
    first = place(first, step < 0);
    return counted_from(first, steps_between(first, place(last, step > 0), step), step, a.data());
  }

  // Each choice is sorted, and they come in dictionary order. The next after a choice raises its
  // last item that can be raised to a larger value, and follows that with the least items left.
  Value choose(Items a, Value wanted) {
    if (wanted < 0 || wanted > std::ssize(a)) return value_of(allocate(0));
    const auto k = static_cast<std::size_t>(wanted);
    const Items pool = sorted(a);
    const std::span<Value> places = allocate(k);
    std::iota(places.begin(), places.end(), 0);
    const auto at = [&](Value place) { return pool[static_cast<std::size_t>(place)]; };
    Value chain = 0;
    std::size_t count = 0;
    for (bool more = true; more; ++count) {
      // Until their number is known, the choices are chained through a spare word each.
      const std::span<Value> choice = allocate(k + 1);
      std::ranges::transform(places, choice.begin(), at);
      choice[k] = std::exchange(chain, Arena::shorten(choice, k));
      more = false;
      for (std::size_t i = k; i-- > 0 && !more;) {
        const auto next =
            std::upper_bound(pool.begin() + places[i], pool.end(), at(places[i]), before());
        more = static_cast<std::size_t>(pool.end() - next) >= k - i;
        if (more) std::iota(&places[i], places.data() + k, next - pool.begin());
      }
    }
    const std::span<Value> choices = allocate(count);
    while (count > 0) choices[--count] = std::exchange(chain, items_of(chain).data()[k]);
    return value_of(choices);
  }

  Value product(Items lists) {
    std::uint64_t count = 1;
    for (const Value list : lists)
      count = std::min<std::uint64_t>(count, max_items + 1) * items_of(list).size();
    require_room(count);
    const std::span<Value> rows = allocate(static_cast<std::size_t>(count));
    for (std::size_t r = 0; r < rows.size(); ++r) {
      const std::span<Value> row = r == 0 ? allocate(lists.size()) : copy(items_of(rows[r - 1]));
      // As on an odometer, a wheel turns only when those after it have come round.
      auto rest = static_cast<std::uint32_t>(r);
      for (std::size_t i = lists.size(); i-- > 0;) {
        const Items wheel = items_of(lists[i]);
        const std::uint32_t place = rest % static_cast<std::uint32_t>(wheel.size());
        row[i] = wheel[place];
        if (place != 0) break;
        rest /= static_cast<std::uint32_t>(wheel.size());
      }
      rows[r] = value_of(row);
    }
    return value_of(rows);
  }

  Value glue(Items separator, Items strings) {
    std::uint64_t size = 0;
    for (const Value string : strings) size += items_of(string).size() + separator.size();
    require_room(size);
    const std::span<Value> text = allocate(static_cast<std::size_t>(size));
    auto out = text.begin();
    for (const Value string : strings)
      out = std::ranges::copy(separator, std::ranges::copy(items_of(string), out).out).out;
    return Arena::shorten(text, text.size() - (strings.empty() ? 0 : separator.size()));
  }

  Value split(Items text, Items separator) {
    if (separator.empty()) fail(tr("the text to look for cannot be empty"));
    const std::span<Value> pieces = allocate(text.size() + 1);
    std::size_t count = 0;
    for (std::size_t begin = 0, end = 0; begin <= text.size();
         end = begin = end + separator.size()) {
      while (end < text.size() && !starts_at(text, end, separator)) ++end;
      pieces[count++] = value_of(copy(text.subspan(begin, end - begin)));
    }
    return Arena::shorten(pieces, count);
  }

  const Expr& step_;
  Arena& arena_;
  std::uint64_t& work_;
};

}  // namespace

Value apply_step(const Expr& step, const Value* args, Arena& arena, std::uint64_t& work) {
  std::uint64_t own_work = 4;
  Stepper stepper(step, arena, own_work);
  const Value result = step.args[0].type.is_sequence() ? stepper.of_list(items_of(args[0]), args)
                                                       : stepper.of_numbers(args);
  work += own_work;
  return result;
}

std::size_t remove_numbers(std::span<Value> list, Items removed) {
  auto end = list.end();
  for (const Value item : removed) {
    auto place = list.begin();
    while (place != end && *place != item) ++place;
    if (place == end) continue;
    for (--end; place != end; ++place) place[0] = place[1];
  }
  return static_cast<std::size_t>(end - list.begin());
}

void sort_numbers(std::span<Value> list) {
  if (list.size() > short_list) return std::sort(list.begin(), list.end());
  for (std::size_t i = 1; i < list.size(); ++i) {
    const Value item = list[i];
    std::size_t place = i;
    for (; place > 0 && list[place - 1] > item; --place) list[place] = list[place - 1];
    list[place] = item;
  }
}

}  // namespace grundy::rules
