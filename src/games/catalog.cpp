#include "games/catalog.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "solve/solver.hpp"

// Each entry is a constant in its game's own file, so the list costs nothing at start-up.
#define GRUNDY_GAMES(X) \
  X(nim)                \
  X(anti_nim)           \
  X(bash)               \
  X(subtract)           \
  X(all_but)            \
  X(wythoff)            \
  X(euclid)             \
  X(welter)             \
  X(staircase)          \
  X(moore)              \
  X(fibonacci)          \
  X(graph)              \
  X(octal)              \
  X(kayles)             \
  X(dawson)             \
  X(dawson_kayles)      \
  X(officers)           \
  X(grundy)             \
  X(lasker)             \
  X(cram)               \
  X(chomp)              \
  X(node_kayles)        \
  X(arc_kayles)         \
  X(geography)          \
  X(poset)              \
  X(divisors)           \
  X(hackenbush)         \
  X(turtles)            \
  X(mock_turtles)       \
  X(ruler)              \
  X(tartan)

namespace grundy {
namespace {

// The names and aliases that no user's game may have. Rules that were written with any other name
// must keep their meaning, so this list never grows.
// Not translated: they are written in the notation.
constexpr std::string_view reserved_names =
    "nim 尼姆 anti-nim 反nim 反尼姆 antinim bash 巴什 bachet subtract subtraction 减法 wythoff "
    "威佐夫 "
    "staircase 阶梯nim 阶梯尼姆 阶梯 staircase-nim moore nim-k nimk fibonacci 斐波那契 斐波那契nim "
    "fibonacci-nim graph 有向图 dag octal hexadecimal 八进制 kayles dawson dawson-chess "
    "dawson-kayles "
    "officers grundy lasker lasker-nim cram 多米诺 骨牌 chomp 巧克力 毒巧克力 node-kayles "
    "nodekayles 删点 "
    "hackenbush green-hackenbush 删边 树上删边 无向图删边 伐木 turtles turning-turtles 翻乌龟 "
    "翻海龟 翻硬币 "
    "mock-turtles mockturtles mock-turtle 假海龟 素甲鱼 ruler 尺子 直尺 标尺 tartan 二维翻硬币 "
    "格子呢";

std::string plain_game_name(std::string_view name) {
  std::string plain = lower_case(fold_width(name));
  std::ranges::replace(plain, '_', '-');
  // Each of these means "game".
  for (const std::string_view suffix : {"博弈", "博奕", "游戏"}) {
    if (plain.ends_with(suffix)) plain.resize(plain.size() - suffix.size());
  }
  return plain;
}

bool lists_name(std::string_view names, std::string_view name) {
  const std::vector<std::string_view> listed = split(names, ' ');
  return std::ranges::find(listed, name) != listed.end();
}

}  // namespace

#define GRUNDY_DECLARE(game) extern const GameEntry game##_entry;
GRUNDY_GAMES(GRUNDY_DECLARE)

std::span<const GameEntry* const> catalog() {
#define GRUNDY_ADDRESS(game) &game##_entry,
  static constexpr std::array entries{GRUNDY_GAMES(GRUNDY_ADDRESS)};
  return entries;
}

const GameEntry* find_game(std::string_view name) {
  const std::string plain = plain_game_name(name);
  if (plain.empty()) return nullptr;
  for (const GameEntry* entry : catalog()) {
    if (entry->info.name == plain) return entry;
  }
  for (const GameEntry* entry : catalog()) {
    if (lists_name(entry->info.aliases, plain)) return entry;
  }
  return nullptr;
}

bool is_reserved_game_name(std::string_view name) {
  return lists_name(reserved_names, plain_game_name(name));
}

const GameEntry* entry_of(const Game& game) {
  // A user's game has a solver of its own only if it comes from rules.
  if (dynamic_cast<const SolvedGame*>(&game) == nullptr || traits_of(game).program != nullptr)
    return nullptr;
  const std::string_view name = game.name();
  return find_game(name.substr(0, name.find_first_of(": ")));
}

void refuse_unknown_game(std::string_view name, std::vector<std::string_view> other_names) {
  for (const GameEntry* entry : catalog()) other_names.push_back(entry->info.name);
  const Message hint = suggestion(lower_case(name), other_names);
  throw Error(tr("there is no game called {}{}", quote(name),
                 hint.empty() ? tr("; `grundy games` lists them") : hint));
}

Integer positive_parameter(const GameRequest& request, const Message& what) {
  if (request.file) throw Error(tr("{} is a number, not a file", what));
  Integer value = Integer::parse(request.text);
  if (value == 0) throw Error(tr("{} must be at least 1, not {}", what, quote(request.text)));
  return value;
}

std::vector<GameInfo> games() {
  std::vector<GameInfo> infos;
  for (const GameEntry* entry : catalog()) infos.push_back(entry->info);
  return infos;
}

GameInfo game_info(std::string_view name) {
  const GameEntry* const entry = find_game(name.substr(0, name.find(':')));
  if (entry == nullptr) refuse_unknown_game(name);
  return entry->info;
}

}  // namespace grundy
