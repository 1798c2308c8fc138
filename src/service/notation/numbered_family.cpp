#include "service/notation/numbered_family.hpp"

#include <mutex>

#include "base/text.hpp"
#include "games/position_family.hpp"
#include "service/notation/parser.hpp"

namespace grundy {
namespace {

// The text between the Ns. An N within a word is only a letter, but `3xN` and `NxN` are boards.
std::vector<std::string> split_at_n(const std::string& text) {
  const auto continues_word = [&](std::size_t at) {
    return at < text.size() && text[at] != 'x' && (is_letter(text[at]) || is_digit(text[at]));
  };
  std::vector<std::string> pieces(1);
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == 'N' && !continues_word(at - 1) && !continues_word(at + 1)) {
      pieces.emplace_back();
    } else {
      pieces.back() += text[at];
    }
  }
  return pieces;
}

// A table may outlive the context that read its game, so the members are read in one of their own.
class MemberReader {
 public:
  MemberReader(std::vector<std::string> pieces, Workspace& outer)
      : pieces_(std::move(pieces)),
        workspace_({.memory_limit = outer.budget().settings().memory_limit}) {
    workspace_.added_games() = outer.added_games();
  }

  Position read(const Integer& n) {
    const std::scoped_lock lock(mutex_);
    if (n == last_n_) return last_;
    const std::string text = join(pieces_, n.to_string());
    const Position member = read_position({&text, 1}, Convention::normal, workspace_);
    if (member.part_count() != 1)
      throw Error(tr("each member of a family is one part, but {} is a sum", quote(text)));
    // Members with one game share its tables. Any other game is not needed again.
    std::erase_if(workspace_.made_games(),
                  [&](const auto& made) { return made.second.get() != member.part(0).game; });
    last_n_ = n;
    return last_ = member;
  }

 private:
  std::vector<std::string> pieces_;
  Workspace workspace_;
  std::mutex mutex_;
  std::optional<Integer> last_n_;
  Position last_;
};

}  // namespace

std::optional<GameChoice> read_numbered_family(std::span<const std::string> words,
                                               Workspace& workspace) {
  constexpr int latest_first = 64;
  const std::string text = join(words, " ");
  std::vector<std::string> pieces = split_at_n(text);
  if (pieces.size() == 1 || text.find('@') != std::string::npos ||
      text.find("file:") != std::string::npos)
    return std::nullopt;
  const auto reader = std::make_shared<MemberReader>(std::move(pieces), workspace);
  for (int first = 0;; ++first) {
    try {
      const Convention convention = reader->read(first).convention();
      std::string_view name = trim(text);
      if (means_misere(name.substr(0, name.find(' ')))) name = trim(name.substr(name.find(' ')));
      const auto member = [reader](Key n) { return reader->read(n[0]).terms()[0]; };
      return GameChoice{
          .game = make_family_game({.name = std::string(name), .member = member, .first = first}),
          .convention = convention};
    } catch (const Error&) {
      if (first == latest_first) throw;
    }
  }
}

}  // namespace grundy
