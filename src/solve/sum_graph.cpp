#include "solve/sum_graph.hpp"

#include <algorithm>
#include <cstring>

#include "base/text.hpp"
#include "model/sudden_win.hpp"
#include "solve/sinks.hpp"

namespace grundy {
namespace {

constexpr std::string_view whole_sum_task = translatable("retrograde analysis of the whole sum");
constexpr std::uint64_t bytes_per_listed_option = 80;
constexpr std::uint64_t bytes_per_known_part = 200;
constexpr std::uint64_t work_per_sum_edge = 80;

}  // namespace

SumGraph::SumGraph(const Position& position, Workspace& workspace, bool allows_win)
    : workspace_(workspace), allows_win_(allows_win), memory_(workspace.budget(), whole_sum_task) {
  Budget& budget = workspace.budget();
  for_each_part(position, workspace, [&](std::size_t /*index*/, Part part, Solver& /*solver*/) {
    memory_.push(root_parts_, number_of(part));
    return true;
  });
  Parts sum = root_parts_;
  vertex_for(sum);

  Reservation edge_memory(budget, whole_sum_task);
  std::vector<Edge> edges;
  for (Vertex vertex = 0; vertex < sums_.size(); ++vertex) {
    budget.report({.unit = translatable("positions"), .done = vertex});
    const std::string_view bytes = sums_[vertex];
    sum.resize(bytes.size() / sizeof(std::uint32_t));
    if (!sum.empty()) std::memcpy(sum.data(), bytes.data(), bytes.size());
    for (std::size_t place = 0; place < sum.size(); ++place) {
      if (place > 0 && sum[place] == sum[place - 1]) continue;
      for (const Parts& option : options_of(sum[place])) {
        edge_memory.push(edges, Edge{.from = vertex, .to = vertex_after(sum, place, option)});
      }
    }
  }
  graph_.emplace(sums_.size(), edges, budget);
  edge_memory.resize(0);
  memory_.add(graph_->bytes());
}

Vertex SumGraph::after(std::size_t index, Option option) {
  return vertex_after(root_parts_, index, numbers_of(option));
}

std::uint32_t SumGraph::number_of(Part part) {
  // The workspace keeps a game alive once it has a solver, so its address names it.
  std::string name =
      std::to_string(reinterpret_cast<std::uintptr_t>(&workspace_.solver(*part.game)));
  for (const Integer& number : part.key) {
    workspace_.budget().charge(work_per_sum_edge + work_to_read(number));
    name += ' ' + number.to_string();
  }
  const std::uint32_t number = part_names_.add(name);
  if (number == parts_.size()) {
    parts_.push_back({.game = part.game, .key = {part.key.begin(), part.key.end()}, .options = {}});
    memory_.add(bytes_per_known_part + (2 * name.size()) + part.key.size_bytes());
  }
  return number;
}

SumGraph::Parts SumGraph::numbers_of(Option option) {
  Parts numbers;
  for (const Part& piece : option) numbers.push_back(number_of(piece));
  return numbers;
}

const std::vector<SumGraph::Parts>& SumGraph::options_of(std::uint32_t part) {
  KnownPart& known = parts_[part];
  if (!known.options) {
    const Integer breadth = workspace_.solver(*known.game).offers().breadth(known.key);
    workspace_.budget().expect_memory(breadth * bytes_per_known_part, whole_sum_task);
    known.options.emplace();
    for_each_option({.game = known.game, .key = known.key}, workspace_, [&](Option option) {
      memory_.add(bytes_per_listed_option + (option.size() * sizeof(std::uint32_t)));
      known.options->push_back(numbers_of(option));
      return true;
    });
  }
  return *known.options;
}

Vertex SumGraph::vertex_after(const Parts& sum, std::size_t place, const Parts& option) {
  spare_ = sum;
  spare_.erase(spare_.begin() + static_cast<std::ptrdiff_t>(place));
  spare_.insert(spare_.end(), option.begin(), option.end());
  if (allows_win_ && option.size() == 1 && parts_[option[0]].game == &win_game()) spare_.clear();
  return vertex_for(spare_);
}

Vertex SumGraph::vertex_for(Parts& sum) {
  workspace_.budget().charge(work_per_sum_edge + (10 * sum.size()));
  std::ranges::sort(sum);
  const std::string_view bytes(reinterpret_cast<const char*>(sum.data()),
                               sum.size() * sizeof(std::uint32_t));
  const std::size_t before = sums_.size();
  const Vertex vertex = sums_.add(bytes);
  if (sums_.size() > before) memory_.add(VertexNames::bytes_for(bytes));
  return vertex;
}

}  // namespace grundy
