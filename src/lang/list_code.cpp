// Not translated: all that is written here is code.
#include "lang/list_code.hpp"

#include <array>

#include "base/text.hpp"

namespace grundy::rules {
namespace {

constexpr std::array list_helper_table{
    ListHelper{"len", "Int len(const List& a) { return (Int)a.size(); }"},
    ListHelper{
        "at",
        "Int at(const List& a, Int i) { return a.at((size_t)(i < 0 ? i + (Int)a.size() : i)); }"},
    ListHelper{"sum",
               "Int sum(const List& a) { Int all = 0; for (Int x : a) all += x; return all; }"},
    ListHelper{"nim_sum",
               "Int nim_sum(const List& a) { Int all = 0; for (Int x : a) all ^= x; return all; }"},
    ListHelper{"xor", "", "total = 0\n    for x in a:\n        total ^= x\n    return total"},
    ListHelper{"min", "Int min(const List& a) { return *std::min_element(a.begin(), a.end()); }"},
    ListHelper{"max", "Int max(const List& a) { return *std::max_element(a.begin(), a.end()); }"},
    ListHelper{"count",
               "Int count(const List& a, Int x) { return std::count(a.begin(), a.end(), x); }"},
    ListHelper{"all", "Int all(const List& a) { return std::count(a.begin(), a.end(), 0) == 0; }"},
    ListHelper{"sorted", "List sorted(List a) { std::sort(a.begin(), a.end()); return a; }"},
    ListHelper{"distinct",
               "List distinct(List a) { std::sort(a.begin(), a.end()); "
               "a.erase(std::unique(a.begin(), a.end()), a.end()); return a; }",
               "return sorted(set(a))"},
    ListHelper{"mex",
               "Int mex(List a) { std::sort(a.begin(), a.end()); Int m = 0; for (Int x : a) m += x "
               "== m; return m; }",
               "return min(set(range(len(a) + 1)) - set(a))"},
    ListHelper{"range",
               "List range(Int a, Int b, Int step = 1) { List all; for (; step > 0 ? a < b : a > "
               "b; a += step) "
               "all.push_back(a); return all; }\ninline List range(Int n) { return range(0, n); }"},
    ListHelper{"onward",
               "List onward(const List& a, Int i, Int step) { List all; Int n = (Int)a.size(); "
               "for (i += i < 0 ? n : 0; i >= 0 && i < n; i += step) all.push_back(a[(size_t)i]); "
               "return all; }"},
    ListHelper{"letters",
               "List letters(const std::string& s) { List all; for (unsigned char c : s) { "
               "if (c >> 6 == 2) all.back() = all.back() * 64 + c % 64; "
               "else all.push_back(c % (c < 128 ? 128 : c < 224 ? 32 : c < 240 ? 16 : 8)); } "
               "return all; }"},
};

}  // namespace

std::span<const ListHelper> list_helpers() { return list_helper_table; }

CppParameter cpp_parameter(const std::string& name, Field field) {
  if (field == Field::number) return {.declaration = "Int " + name, .preparation = ""};
  const std::string given = name + "_given";
  if (field == Field::string) {
    return {.declaration = "const std::string& " + given,
            .preparation = concat("  List ", name, " = law::letters(", given, ");\n")};
  }
  return {.declaration = "const std::vector<long long>& " + given,
          .preparation = concat("  List ", name, '(', given, ".begin(), ", given, ".end());\n",
                                field == Field::bag
                                    ? concat("  std::sort(", name, ".begin(), ", name, ".end());\n")
                                    : "")};
}

}  // namespace grundy::rules
