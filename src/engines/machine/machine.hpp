// Lists a position's options by running its game's bytecode.
//
// The machine computes in 64 bits and explains no fault. Where it cannot go on, the plain evaluator
// takes the position over, and either finds the remaining options or says what is wrong.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "engines/machine/bytecode.hpp"

namespace grundy::rules {

class OptionLister {
 public:
  /// The rules must outlive it.
  explicit OptionLister(std::span<const Rule> rules);
  OptionLister(const OptionLister&) = delete;
  OptionLister& operator=(const OptionLister&) = delete;
  ~OptionLister();

  /// As `list_options`. Several threads may call it at once, and so may the sink.
  void list(Key key, const std::function<const Game&(std::size_t)>& games, OptionSink& sink) const;

 private:
  class Machine;

  std::span<const Rule> rules_;
  Bytecode bytecode_;
  mutable std::mutex mutex_;
  mutable std::vector<std::unique_ptr<Machine>> idle_;
};

}  // namespace grundy::rules
