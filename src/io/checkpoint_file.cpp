#include "io/checkpoint_file.hpp"

#include <algorithm>
#include <cerrno>

#include "io/file.hpp"

namespace grundy {
namespace {

// Returns false, with the cause in `errno`, if it fails.
bool write_whole(const sys::File& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const std::optional<std::size_t> count = file.write(bytes);
    if (!count && errno != EINTR) return false;
    bytes.remove_prefix(count.value_or(0));
  }
  return true;
}

}  // namespace

void CheckpointFile::refuse(std::string_view sentence) const {
  const Message why = system_reason(errno);
  throw Error(tr(sentence, quote(options_.path), why));
}

// The file gets its name only once it is whole, and never takes the name from another.
void CheckpointFile::create(CheckpointFormat format, std::string_view rule) const {
  constexpr std::string_view cannot_make = translatable("cannot make the checkpoint {}: {}");
  const std::string draft = concat(options_.path, ".new-", sys::process_id(), '-',
                                   Clock::now().time_since_epoch().count());
  CheckpointHeader header{.format = format, .rule_bytes = static_cast<std::uint32_t>(rule.size())};
  header.add(rule);
  sys::File file;
  if (!file.open(draft, sys::Access::create)) refuse(cannot_make);
  const bool written = write_whole(file, concat(header.encode(), rule)) && file.sync();
  file.close();
  const bool made = written && sys::publish(draft, options_.path);
  const int failure = errno;
  sys::remove_file(draft);
  errno = failure;
  if (!made) refuse(cannot_make);
}

CheckpointFile::CheckpointFile(CheckpointOptions options, CheckpointFormat format,
                               std::string_view rule,
                               const CheckpointReader::BlockReader& read_block, Budget& budget)
    : options_(std::move(options)) {
  const std::string& path = options_.path;
  if (path.empty()) throw Error(tr("the checkpoint needs a file's name"));
  bool opened = file_.open(path, sys::Access::update);
  if (!opened && errno == ENOENT) {
    create(format, rule);
    opened = file_.open(path, sys::Access::update);
  }
  if (!opened) refuse(translatable("cannot open the checkpoint {}: {}"));
  if (!file_.size())
    throw Error(tr("{} is not an ordinary file, so it cannot be a checkpoint", quote(path)));
  lock_file(file_, path, tr("the checkpoint {} is in use by another run", quote(path)), budget);
  const Input input = [this](std::span<char> buffer) {
    const std::optional<std::size_t> count = file_.read(buffer);
    if (!count) refuse(translatable("cannot read the checkpoint {}: {}"));
    return *count;
  };
  header_ = CheckpointReader(input, path, budget).read(format, rule, read_block);
  if (file_.size() > CheckpointHeader::size + header_.body_bytes)
    budget.note(tr("{}: ignored the bytes after the last finished save", path));
  saved_at_ = Clock::now();
}

void CheckpointFile::append(std::initializer_list<std::string_view> pieces, std::uint64_t items) {
  CheckpointHeader header = header_;
  header.items = items;
  for (const std::string_view piece : pieces) header.add(piece);
  const std::uint64_t end = CheckpointHeader::size + header_.body_bytes;
  const auto write = [this](std::string_view bytes) { return write_whole(file_, bytes); };
  if (!file_.truncate(end) || !file_.seek(end) || !std::ranges::all_of(pieces, write) ||
      !file_.sync() || !file_.seek(0) || !write(header.encode())) {
    const Message why = system_reason(errno);
    std::ignore = file_.truncate(end);
    throw LimitReached(Limit::size, tr("cannot save the checkpoint {} ({}); it still holds {}",
                                       quote(options_.path), why,
                                       header_.format == CheckpointFormat::table
                                           ? counted(header_.items, "{} heap", "{} heaps")
                                           : counted(header_.items, "{} result", "{} results")));
  }
  header_ = header;
  // If this fails, the disk holds either header, and both are true.
  std::ignore = file_.sync();
  saved_at_ = Clock::now();
}

}  // namespace grundy
