// Text that machines read back, which no language may change, and the plumbing under all text.
#include "base/text.hpp"
#include "io/csv.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

std::string csv_cell(std::string_view text, char separator) {
  std::string written;
  const Output collect = [&](std::string_view piece) { written += piece; };
  Writer out(collect);
  write_csv_text(out, text, separator);
  out.flush();
  return written;
}

TEST(StoredText, CellsAreQuotedOnlyWhereTheyMustBe) {
  for (const auto& [text, cell] : Cases{{"", ""},
                                        {"a b\tc", "a b\tc"},
                                        {"1,3", "\"1,3\""},
                                        {"a;b", "\"a;b\""},
                                        {"a\nb", "\"a\nb\""},
                                        {R"("a"")", R"("""a""""")"},
                                        {"=1", "\"'=1\""}})
    EXPECT_EQ(csv_cell(text, ','), cell);
  EXPECT_EQ(csv_cell("1,3;4", '\t'), "1,3;4");
  EXPECT_EQ(csv_cell("a\tb", '\t'), "\"a\tb\"");
}

TEST(StoredText, ASurveyIsTheSameInEveryLanguage) {
  const auto rows_in = [](Language language) {
    Context context(
        {.time_limit = std::chrono::minutes(1), .memory_limit = 1U << 30U, .language = language});
    std::string text;
    Survey({.rules = "K = 1; h(n) -> h(n - 2 // K)",
            .rule_options = {.constants = {{"K", "0..1"}}},
            .to = 50},
           context)
        .run([&](std::string_view rows) { text += rows; }, context);
    return text;
  };
  EXPECT_TRUE(contains(rows_in(Language::chinese), "h --set K=0,error"));
  EXPECT_TRUE(contains(rows_in(Language::chinese), "division by zero"));
  EXPECT_EQ(rows_in(Language::chinese), rows_in(Language::english));
}

TEST(StoredText, ErrorsKeepTheirTranslationOnTheWayOut) {
  const auto in_chinese = [](const std::function<void(Context&)>& work) -> std::string {
    Context context;
    try {
      work(context);
    } catch (const Error& error) {
      return error.text().in(Language::chinese);
    }
    return "no error";
  };
  EXPECT_EQ(in_chinese([](Context& context) { add_rules("h(n) = 1", {}, context); }),
            "规则 第 1 行第 6 列：规则的走法写在 -> 之后，函数则以 def 开头\n  h(n) = 1\n       ^");
  EXPECT_EQ(in_chinese([](Context& context) { parse_position("nim -1", context); }),
            "'nim -1' 的第 5 列：'-1' 是负数；数字最小为 0");
  EXPECT_EQ(in_chinese([](Context& context) { judge("poj1067", text_input("1"), {}, context); }),
            "输入 第 1 行：输入已结束，但还缺少第二堆的大小");
  EXPECT_EQ(in_chinese([](Context& context) {
              const SurveyFile file(Survey({.family = {"kayles"}}, context), "/", context);
            }),
            "无法写入 '/'：这是一个目录");
}

TEST(StoredText, WidthCountsColumns) {
  EXPECT_EQ(display_width(""), 0U);
  EXPECT_EQ(display_width("misère"), 6U);
  EXPECT_EQ(display_width("SG 值，"), 7U);
  EXPECT_EQ(display_width("𠀀"), 2U);
}

TEST(StoredText, MalformedBytesAreNoCharacters) {
  // Cut short, overlong, a surrogate, and past the last code point.
  for (const std::string_view bytes :
       {"\xE5\x80", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_EQ(first_character(bytes).code, Character::invalid);
    EXPECT_EQ(first_character(bytes).size, 1U);
  }
  EXPECT_EQ(quote("\x01\xFF"), R"('\x01\xFF')");
}

TEST(StoredText, LongRoundNumbersKeepEveryDigit) {
  const std::string zeros(5000, '0');
  for (const std::string& digits : {"1" + zeros, "25" + zeros, std::string(3000, '7') + zeros,
                                    "1" + zeros + "1", (Integer(1) << 100).to_string() + zeros}) {
    EXPECT_EQ(Integer::parse(digits).to_string(), digits);
    EXPECT_EQ((0 - Integer::parse(digits)).to_string(), '-' + digits);
  }
}

}  // namespace
}  // namespace grundy::test
