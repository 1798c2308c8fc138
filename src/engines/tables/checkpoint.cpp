#include "engines/tables/checkpoint.hpp"

#include <algorithm>

namespace grundy {

CheckpointReader::BlockReader table_reader(Sequence& table) {
  return [&table](CheckpointReader& in) {
    const std::string_view head = in.body(9);
    const auto width = static_cast<unsigned>(get_number(head, 0, 1));
    const std::uint64_t end = get_number(head, 1, 8);
    const bool widens =
        width >= table.width() && (width == 1 || width == 2 || width == 4 || width == 8);
    if (!(table.outcomes() ? width == 0 : widens) || end <= table.stored() || end > in.items())
      in.refuse(tr("a block's head makes no sense"));
    // Outcomes are saved in whole bytes, so a block may start with some that are known.
    const Integer begin = table.outcomes() ? table.stored() / 8 : Integer(table.stored()) * width;
    const Integer bytes = (table.outcomes() ? table.bytes_for(end) : Integer(end) * width) - begin;
    in.expect(bytes);
    if (width > 1) table.admit(std::uint64_t{1} << (4 * width));
    table.reserve(end);
    char* to = table.writable<char>() + begin.clamped();
    for (std::uint64_t left = bytes.clamped(); left > 0;) {
      const std::size_t count =
          in.body(std::min<std::uint64_t>(left, CheckpointReader::chunk)).copy(to, left);
      to += count;
      left -= count;
    }
    table.commit(end);
    return end;
  };
}

void Checkpoint::save_if_due(const Sequence& table, std::uint64_t heaps_added) {
  using std::chrono::milliseconds;
  constexpr std::uint64_t least_slice = 64;
  const Clock::time_point now = Clock::now();
  const milliseconds aim = std::clamp(every_ / 4, milliseconds(5), milliseconds(1000));
  if (now - sliced_at_ > 2 * aim) {
    slice_ = std::max(least_slice, slice_ / 2);
  } else if (now - sliced_at_ < aim && heaps_added == slice_) {
    slice_ *= 2;
  }
  if (file_.is_due()) save(table);
  sliced_at_ = Clock::now();
}

void Checkpoint::save(const Sequence& table) {
  const std::uint64_t first = file_.items();
  if (table.stored() <= first) return;
  std::string head;
  put_number(head, table.width(), 1);
  put_number(head, table.stored(), 8);
  const std::string_view all(table.data<char>(), table.bytes_for(table.stored()).clamped());
  file_.append({head, all.substr(table.outcomes() ? first / 8 : first * table.width())},
               table.stored());
}

}  // namespace grundy
