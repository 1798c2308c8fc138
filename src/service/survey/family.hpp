// The games of a survey, by number. A pattern is never listed, so its size costs no memory.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grundy/context.hpp"
#include "grundy/position.hpp"

namespace grundy::surveys {

inline constexpr std::uint64_t most_games = 1'000'000'000'000;

/// The product, or one more than `most_games` if it is larger.
std::uint64_t capped_product(std::uint64_t a, std::uint64_t b);
[[noreturn]] void refuse_size(const Message& what);

class Family {
 public:
  /// Adds a game, a pattern or the sets of some amounts, with `misere` before it or not.
  /// Throws Error for anything else.
  void add(std::string_view text, Convention convention, Context& context);
  /// Adds a game by a name that `game` gave.
  void add_checked(std::string name);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// As a position prints it.
  [[nodiscard]] std::string game(std::uint64_t index) const;
  /// Text that differs for any other family. Stored surveys depend on it.
  [[nodiscard]] std::string identity() const;

 private:
  // One game, octal codes if it has `digits`, or sets of amounts if it has `amounts`.
  struct Member {
    std::uint64_t begin = 0;
    std::uint64_t size = 1;
    std::string prefix = {};
    std::vector<std::string> digits = {};  // The choices for each place.
    std::uint64_t amounts = 0;
    std::uint64_t least = 0;
    std::uint64_t most = 0;
  };

  static void read_codes(std::string_view pattern, Member& member);
  static void read_sets(std::string_view text, Member& member);
  void push(Member member);

  std::vector<Member> members_;
  std::uint64_t size_ = 0;
};

/// Adds what a file lists: a member a line, or a table's column headed `game`.
void read_family_file(Input input, const Message& name, Convention convention, Family& family,
                      Context& context);

}  // namespace grundy::surveys
