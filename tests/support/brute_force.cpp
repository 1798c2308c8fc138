#include "support/brute_force.hpp"

#include <algorithm>

namespace grundy::test {
namespace {

struct Collector final : OptionSink {
  bool add(Option option) override {
    options.emplace_back(option);
    return true;
  }
  void charge(std::uint64_t /*work*/) override {}
  void charge_memory(std::uint64_t /*bytes*/) override {}

  std::vector<Position> options;
};

Position part_of(const Position& position, std::size_t index) {
  const Part part = position.part(index);
  return Position(Option(&part, 1));
}

}  // namespace

BruteForce::MoveText BruteForce::text_of(const Move& move) {
  const Position to = move.to();
  MoveText text{move.part(), {}};
  for (std::size_t i = 0; i < to.part_count(); ++i) text.second.insert(part_of(to, i).to_string());
  return text;
}

BruteForce::State BruteForce::parts_of(const Position& position) {
  State state;
  for (std::size_t i = 0; i < position.part_count(); ++i) {
    const Position part = part_of(position, i);
    const auto [entry, added] = ids_.try_emplace(part.to_string(), parts_.size());
    if (added) parts_.push_back(part);
    state.push_back(entry->second);
  }
  return state;
}

const std::vector<BruteForce::State>& BruteForce::options_of(std::size_t part) {
  const auto [entry, added] = options_.try_emplace(part);
  if (added) {
    const Position position = parts_[part];
    Collector collector;
    position.part(0).game->options(position.part(0).key, collector);
    for (const Position& option : collector.options) entry->second.push_back(parts_of(option));
  }
  return entry->second;
}

BruteForce::State BruteForce::after(State state, std::size_t index, const State& option) {
  state.erase(state.begin() + static_cast<std::ptrdiff_t>(index));
  state.insert(state.end(), option.begin(), option.end());
  return state;
}

int BruteForce::value(State state, Convention convention) {
  std::erase_if(state, [this](std::size_t part) { return options_of(part).empty(); });
  if (state.empty()) return convention == Convention::misere ? 1 : 0;
  std::ranges::sort(state);
  if (const auto known = values_.find({convention, state}); known != values_.end())
    return known->second;
  std::set<int> seen;
  for (std::size_t i = 0; i < state.size(); ++i) {
    for (const State& option : options_of(state[i]))
      seen.insert(value(after(state, i, option), convention));
  }
  int mex = 0;
  while (seen.contains(mex)) ++mex;
  return values_[{convention, state}] = mex;
}

bool BruteForce::wins(const Position& position) {
  return value(parts_of(position), position.convention()) != 0;
}

int BruteForce::nimber(const Position& position) {
  return value(parts_of(position), Convention::normal);
}

std::set<BruteForce::MoveText> BruteForce::moves(const Position& position, bool winning_only) {
  const State state = parts_of(position);
  std::set<MoveText> found;
  for (std::size_t i = 0; i < state.size(); ++i) {
    for (const State& option : options_of(state[i])) {
      if (winning_only && value(after(state, i, option), position.convention()) != 0) continue;
      MoveText text{i, {}};
      for (const std::size_t piece : option) text.second.insert(parts_[piece].to_string());
      found.insert(text);
    }
  }
  return found;
}

}  // namespace grundy::test
