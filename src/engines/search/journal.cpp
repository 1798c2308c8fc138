#include "engines/search/journal.hpp"

namespace grundy {

Journal::Journal(const CheckpointOptions& options, std::string_view rule, Budget& budget)
    : budget_(budget),
      memory_(budget, translatable("the table of positions")),
      file_(
          options, CheckpointFormat::search, rule,
          [this](CheckpointReader& in) { return read_block(in); }, budget) {
  budget.journal = this;
}

Journal::~Journal() {
  budget_.journal = nullptr;
  for (const auto& [table, results] : adopted_) {
    if (const std::shared_ptr<KnowledgeTable> alive = table.lock()) alive->costly = nullptr;
  }
}

std::uint64_t Journal::read_block(CheckpointReader& in) {
  const std::string head(in.body(13));
  const std::size_t width = get_number(head, 0, 1);
  const std::uint64_t results = get_number(head, 5, 8);
  if (width == 0) in.refuse(tr("a block's head makes no sense"));
  std::vector<std::uint64_t>& words = unclaimed_[{in.text(get_number(head, 1, 4)), width}];
  in.expect(Integer(results) * (8 * (width + 1)));
  for (std::uint64_t left = 8 * (width + 1) * results; left > 0;) {
    const std::string_view bytes = in.body(std::min<std::uint64_t>(left, CheckpointReader::chunk));
    for (std::size_t at = 0; at < bytes.size(); at += 8)
      memory_.push(words, get_number(bytes, at, 8));
    left -= bytes.size();
  }
  return results_read_ += results;
}

void Journal::adopt(const std::shared_ptr<KnowledgeTable>& table) {
  if (table->costly) return;
  if (const auto saved = unclaimed_.extract({table->name(), table->width()})) {
    table->restore(saved.mapped());
    memory_.hold(memory_.bytes() - (saved.mapped().capacity() * sizeof(std::uint64_t)));
  }
  table->costly = std::make_shared<CostlyResults>();
  table->costly->name = table->name();
  table->costly->width = table->width();
  adopted_.emplace_back(table, table->costly);
}

void Journal::save() {
  std::string blocks;
  std::uint64_t total = file_.items();
  for (const auto& [table, results] : adopted_) {
    const std::vector<std::uint64_t> words = results->take();
    if (words.empty()) continue;
    const std::size_t count = words.size() / (results->width + 1);
    total += count;
    put_number(blocks, results->width, 1);
    put_number(blocks, results->name.size(), 4);
    put_number(blocks, count, 8);
    blocks += results->name;
    for (const std::uint64_t word : words) put_number(blocks, word, 8);
  }
  if (!blocks.empty()) file_.append({blocks}, total);
}

}  // namespace grundy
