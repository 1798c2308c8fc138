// The checkpoint of a pruned search. All that a search learns is true, so any part of it is worth
// keeping. The journal keeps just the results that were costly, which are few. A resumed search
// starts again from the root, and finds them in its table.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "engines/search/knowledge_table.hpp"
#include "io/checkpoint_file.hpp"

namespace grundy {

/// While it lives, the budget's searches keep it.
class Journal {
 public:
  Journal(const CheckpointOptions& options, std::string_view rule, Budget& budget);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  [[nodiscard]] std::uint64_t results_read() const { return results_read_; }
  /// Gives the table what was saved under its name, and keeps its costly results from now on.
  void adopt(const std::shared_ptr<KnowledgeTable>& table);
  /// Both throw LimitReached if the file cannot be written.
  void save_if_due() {
    if (file_.is_due()) save();
  }
  void save();

 private:
  // A table's name, and the words of its keys. A result is a key, and then one word.
  using Name = std::pair<std::string, std::size_t>;

  std::uint64_t read_block(CheckpointReader& in);

  Budget& budget_;
  Reservation memory_;
  std::map<Name, std::vector<std::uint64_t>> unclaimed_;
  std::uint64_t results_read_ = 0;
  std::vector<std::pair<std::weak_ptr<KnowledgeTable>, std::shared_ptr<CostlyResults>>> adopted_;
  CheckpointFile file_;
};

}  // namespace grundy
