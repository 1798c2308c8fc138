#include "solve/part_graph.hpp"

#include <algorithm>
#include <cstring>

#include "base/text.hpp"
#include "solve/explain.hpp"
#include "solve/sinks.hpp"

namespace grundy {

PartGraph::PartGraph(Workspace& workspace)
    : workspace_(workspace),
      parts_(workspace),
      sums_(workspace.budget()),
      memory_(workspace.budget(), translatable("misere search")) {}

void PartGraph::intern(Part part, Sum& pieces) {
  Visitor sink(workspace_, [&](Option option) {
    for (const Part& piece : option) pieces.push_back(parts_.intern(piece));
    return true;
  });
  const SearchAids* const aids = solver(*part.game).offers().aids;
  if (aids == nullptr || !aids->split(part.key, sink)) pieces.push_back(parts_.intern(part));
}

std::size_t PartGraph::options_of(std::uint32_t part) {
  constexpr std::uint64_t bytes_per_option = 64;
  while (starts_.size() <= part) memory_.push(starts_, SIZE_MAX);
  if (starts_[part] != SIZE_MAX) return starts_[part];
  const Part loaded = load(part);
  const Integer breadth = solver(*loaded.game).offers().breadth(loaded.key);
  workspace_.budget().expect_memory(breadth * bytes_per_option, translatable("misere search"));
  // If this is cut short, the words that it leaves behind are never read.
  const std::size_t begin = words_.size();
  Sum pieces;
  for_each_option(loaded, workspace_, [&](Option option) {
    pieces.clear();
    for (const Part& left : option) intern(left, pieces);
    memory_.push(words_, static_cast<std::uint32_t>(pieces.size()));
    for (const std::uint32_t piece : pieces) memory_.push(words_, piece);
    return true;
  });
  memory_.push(words_, end_of_options);
  return starts_[part] = begin;
}

std::uint32_t PartGraph::intern_sum(const Sum& sum) {
  return sums_.intern({reinterpret_cast<const char*>(sum.data()), sum.size() * sizeof(sum[0])});
}

void PartGraph::load_sum(std::uint32_t id, Sum& sum) const {
  const std::string_view bytes = sums_[id];
  sum.resize(bytes.size() / sizeof(sum[0]));
  if (!bytes.empty()) std::memcpy(sum.data(), bytes.data(), bytes.size());
}

void PartGraph::refuse_cycle(std::span<const std::uint32_t> path, std::uint32_t repeated) {
  path = {std::ranges::find(path, repeated), path.end()};
  std::vector<std::string> cycle;
  Sum sum;
  for (const std::uint32_t id : path.first(std::min(path.size(), most_cycle_steps_shown))) {
    load_sum(id, sum);
    std::vector<std::string> parts;
    for (const std::uint32_t part : sum) parts.push_back(describe(load(part)));
    cycle.push_back(join(parts, " + "));
  }
  throw cycle_error(cycle, path.size());
}

}  // namespace grundy
