// The schema's tables, and the command line that is read by them.
#include "service/schema/schema.hpp"

#include "base/text.hpp"
#include "render/fields.hpp"
#include "service/schema/fields.hpp"
#include "support/support.hpp"

namespace grundy::test {
namespace {

TEST(Schema, HelpListsJustTheOptionsThatEachCommandTakes) {
  for (const schema::Command& command : schema::commands()) {
    const std::string help = shell(concat("grundy --help ", command.name)).out;
    for (const schema::Option& option : schema::options()) {
      const bool taken = schema::find_option(option.name, &command) != nullptr &&
                         option.offered != schema::Offered::python;
      EXPECT_EQ(help.find(concat("\n  --", option.name, ' ')) != std::string::npos, taken)
          << command.name << " --" << option.name;
    }
  }
}

TEST(Schema, EveryOptionNamesRealCommandsAndIsNotHiddenByAnother) {
  for (const schema::Option& option : schema::options()) {
    EXPECT_EQ(option.usage.empty(), option.kind == schema::Kind::flag) << option.name;
    for (const std::string_view name : tokens_of(option.commands, " ")) {
      ASSERT_NE(schema::find_command(name), nullptr) << name;
      EXPECT_EQ(schema::find_option(option.name, schema::find_command(name)), &option);
    }
  }
}

TEST(Schema, EveryChoiceThatAShellCompletesIsAccepted) {
  for (const schema::Option& option : schema::options()) {
    for (const std::string_view choice : tokens_of(option.choices, "|")) {
      EXPECT_TRUE(std::ranges::any_of(schema::commands(), [&](const schema::Command& command) {
        schema::Request request{.command = &command};
        return error_of([&] { schema::apply(option.name, choice, request); }) == "no error";
      })) << choice;
    }
  }
}

TEST(Schema, AsksACommandWithOptionsGivenByName) {
  Context context;
  schema::Request request{.command = schema::find_command("count"),
                          .game = parse_game("nim", context)};
  schema::apply("to", "3", request);
  schema::apply("heaps", "2", request);
  EXPECT_EQ(render(request.command->ask(request, context), {.format = Format::json}),
            R"({"losing":"4","winning":"12","game":"nim","convention":"normal"})"
            "\n");
  EXPECT_TRUE(contains(error_of([&] { schema::apply("moves", "3", request); }), "no option"));
}

TEST(Schema, AnAnswerWithNoTextOfItsOwnIsShownAsItsFields) {
  const schema::Reply reply{.answer = 7,
                            .describe =
                                [](const std::any& answer, schema::Fields& fields) {
                                  fields.number("order", std::any_cast<int>(answer));
                                  fields.flag(schema::when(false, "tame"), false);
                                },
                            .status = schema::answered,
                            .stop = std::nullopt};
  EXPECT_EQ(render(reply), "{\"order\":7}\n");
}

TEST(Schema, ReadsOptionsAnywhereOnTheLine) {
  const std::string expected = shell("grundy solve nim 3 5 7 --moves 1 --json").out;
  for (const std::string line :
       {"--json --moves 1 solve nim 3 5 7", "solve nim 3 --moves=1 5 7 --json=true",
        "solve --moves x --moves 1 --json -- nim 3 5 7"})
    EXPECT_EQ(shell("grundy " + line).out, expected) << line;
  for (const auto& [line, complaint] :
       Cases{{"solve nim 3 --json=no", "--json takes no value"},
             {"solve nim 3 --to 5",
              "of table, period, quotient, survey, guess, check, prove, count, not of solve"},
             {"period nim --formula", "there is no option '--formula'"},
             {"solve nim 3 --mvoes 1", "did you mean '--moves'"},
             {"solve nim 3 --lang fr", "--lang: there is no language 'fr'"}}) {
    const Ran ran = shell("grundy " + line);
    EXPECT_EQ(ran.status, 2) << line;
    EXPECT_TRUE(contains(ran.err, complaint));
  }
}

}  // namespace
}  // namespace grundy::test
