// Every command, with how it is asked, and every option, with where its value goes.
#include <array>

#include "base/text.hpp"
#include "service/questions/tabulate.hpp"
#include "service/schema/answers.hpp"
#include "service/schema/schema.hpp"

namespace grundy::schema {
namespace {

template <class Result>
Reply reply(Result& result, Status status, const std::optional<Stop>& stop = {}) {
  const auto fields_of = [](const std::any& held, Fields& fields) {
    describe(std::any_cast<const Result&>(held), fields);
  };
  Reply made{.answer = {}, .describe = fields_of, .status = status, .stop = stop};
  made.answer = std::move(result);  // Last, since `stop` is a part of it.
  return made;
}

Status finished_if(bool finished) { return finished ? answered : unfinished; }

std::optional<CheckpointOptions> checkpoint_of(const Request& request) {
  if (!request.checkpoint) return std::nullopt;
  CheckpointOptions checkpoint{.path = *request.checkpoint};
  checkpoint.every = request.checkpoint_every.value_or(checkpoint.every);
  return checkpoint;
}

Reply ask_solve(const Request& request, Context& context) {
  SolveOptions asked = request.solve;
  asked.checkpoint = checkpoint_of(request);
  Answer answer = solve(request.position, asked, context);
  return reply(answer, status_of(answer, asked), answer.stop);
}

Reply ask_table(const Request& request, Context& context) {
  TableOptions asked = table_options(request.range, request.table);
  asked.outcomes = request.outcomes;
  asked.checkpoint = checkpoint_of(request);
  Table answer = table(request.game, asked, context);
  return reply(answer, finished_if(answer.complete()), answer.stop);
}

Reply ask_period(const Request& request, Context& context) {
  PeriodOptions asked = request.period;
  asked.outcomes = request.outcomes;
  asked.checkpoint = checkpoint_of(request);
  asked.formula = asked.formula || is_code(request.style.format);
  PeriodAnswer answer = period(request.game, asked, context);
  return reply(answer, finished_if(answer.status == PeriodStatus::proved && !answer.stop),
               answer.stop);
}

Reply ask_quotient(const Request& request, Context& context) {
  QuotientAnswer answer = quotient(request.game, request.quotient, context);
  return reply(answer, finished_if(!answer.stop), answer.stop);
}

Reply ask_guess(const Request& request, Context& context) {
  GuessAnswer answer = guess(request.game, request.range, context);
  return reply(answer, finished_if(!answer.guesses.empty()), answer.stop);
}

Reply ask_check(const Request& request, Context& context) {
  if (request.losing.has_value() == request.nimber.has_value())
    throw Error(tr("check needs one formula: --losing FORMULA or --nimber FORMULA"));
  const LawKind kind = request.losing ? LawKind::losing : LawKind::nimber;
  CheckAnswer answer =
      request.law ? check(request.game, kind, request.law, request.range, context)
                  : check(request.game, kind, request.losing.value_or(request.nimber.value_or("")),
                          request.range, context);
  return reply(answer, answer.holds == false ? refuted : finished_if(answer.holds.has_value()));
}

Reply ask_prove(const Request& request, Context& context) {
  if (request.nimber && (request.losing || request.outcomes))
    throw Error(tr("prove takes one law: of who wins, or of the nimber"));
  ProveOptions asked{.formula = request.losing.value_or(request.nimber.value_or("")),
                     .range = request.range,
                     .certificate = request.certificate.has_value()};
  if (request.losing || request.outcomes) asked.kind = LawKind::losing;
  if (request.nimber) asked.kind = LawKind::nimber;
  if ((request.losing || request.nimber) && asked.formula.empty()) asked.formula = " ";
  ProveAnswer answer = prove(request.game, asked, context);
  return reply(answer, answer.status == ProofStatus::refuted ? refuted : finished_if(!answer.stop),
               answer.stop);
}

Reply ask_count(const Request& request, Context& context) {
  CountOptions asked = request.count;
  asked.range = request.range;
  CountAnswer answer = count(request.game, asked, context);
  return reply(answer, finished_if(!answer.stop));
}

Reply ask_nimber(const Request& request, Context& context) {
  if (request.convention == Convention::misere)
    throw Error(tr("nimbers are for normal play, so --misere does not apply"));
  const std::span words(request.words);
  const NimberOperation operation = parse_nimber_operation(words.empty() ? "" : words[0]);
  NimberAnswer answer = nim_calculate(operation, parse_nimbers(words.subspan(1), context), context);
  return reply(answer, finished_if(answer.nimber.has_value()));
}

Reply ask_games(const Request& request, Context& /*context*/) {
  std::vector<GameInfo> all = games();
  if (request.words.empty()) return reply(all, answered);
  GameInfo one = game_info(join(request.words, " "));
  return reply(one, answered);
}

// A judge's own output streams, so this is only the list of them.
Reply ask_judges(const Request& /*request*/, Context& /*context*/) {
  std::vector<JudgeInfo> all = judges();
  return reply(all, answered);
}

// Not translated: the examples are what one types.
constexpr std::array command_table{
    Command{"solve", "POSITION", Subject::position,
            translatable("Who wins, the nimber, and the winning moves"),
            "solve nim 3 4 5 --explain\nsolve bash:3 1e18 + wythoff 3 4\n"
            "solve misere nim @heaps.txt",
            ask_solve},
    Command{"table", "GAME --to N", Subject::game,
            translatable("The nimbers or outcomes of every position in a range"),
            "table subtract:squares --to 100\ntable wythoff --to 20 --only-losing", ask_table},
    Command{
        "period", "GAME", Subject::game,
        translatable("The period of a game of heaps, and whether it is proved"),
        "period kayles\nperiod wythoff --row 5\nperiod octal:0.454 --time 0 --checkpoint 454.ckpt",
        ask_period},
    Command{"quotient", "GAME", Subject::game,
            translatable("The misere quotient of a game of heaps, which decides all their sums"),
            "quotient kayles\nquotient dawson-kayles --to 24", ask_quotient},
    Command{"survey", "FAMILY", Subject::words,
            translatable("The period of every game in a family, a row each"),
            "survey 'octal:0.?\?' --to 10000 --out periods.csv\nsurvey subtract:3-of-20 --json\n"
            "survey --rule 'L=1; R=2; t(n) -> t(n-L) | t(n-R)' --set L=1..5 --set R=6..9\n"
            "survey @games.txt --time 10"},
    Command{"guess", "GAME", Subject::game,
            translatable("Find a formula for the nimbers or the losing positions"),
            "guess --rule 'h(n) -> h(n-k) for k in 1..n//2' h", ask_guess},
    Command{"check", "GAME --to N", Subject::game,
            translatable("Test a formula on every position in a range"),
            "check kayles --to 100 --nimber 'n % 4'", ask_check},
    Command{"prove", "GAME", Subject::game,
            translatable("Prove a law for every position, or find one and prove it"),
            "prove --rule 'h(n) -> h(n-k) for k in [1,3,4]'\n"
            "prove --rule 'g(a,b) -> g(a-k,b) | g(a,b-k) for k in 1..3' --losing '(a-b) % 4 == 0'",
            ask_prove},
    Command{"count", "GAME --to N", Subject::game,
            translatable("Count the losing and winning positions, or sums of them"),
            "count subtract:squares --from 1 --to 1000 --heaps 3", ask_count},
    Command{"play", "POSITION", Subject::position,
            translatable("Play against the solver or a friend, with hints and undo"),
            "play nim 3 4 5\nplay chomp 4x6 --second\nplay misere kayles 9 + nim 2 --friend"},
    Command{"nimber", "OP NUMBERS", Subject::words,
            translatable("Nimber arithmetic: OP is sum, product, inverse or power"),
            "nimber product 3141 5926\nnimber sum @heaps.txt\nnimber inverse 2^64-1\n"
            "nimber power 4 1e18",
            ask_nimber},
    Command{"games", "[NAME]", Subject::words,
            translatable("Each game's rules, theorem, limits and an example"), "games wythoff",
            ask_games},
    Command{"judge", "[ID]", Subject::words,
            translatable("Answer standard input in an online judge's format"),
            "judge hdu2177 < input.txt", ask_judges},
    Command{"generate", "man|bash|zsh", Subject::words,
            translatable("Write the man page, or completions for a shell"), "generate bash"},
};

std::chrono::milliseconds duration_of(const Value& value) {
  return std::chrono::milliseconds(value.number.to_int64().value_or(INT64_MAX));
}

std::size_t count_of(const Value& value) {
  return std::min<std::uint64_t>(value.number.clamped(), SIZE_MAX);
}

void set_format(Request& request, const Value& value) {
  request.format_given = true;
  if (request.command->name == "survey") {
    request.survey.format = parse_survey_format(value.text);
  } else {
    request.style.format = parse_format(value.text);
  }
}

void set_lengths(Request& request, const Value& value) {
  request.range.length = value.numbers.front().clamped();
  if (value.numbers.size() > 1) request.range.max_length = value.numbers.back().clamped();
}

void set_where(Request& request, const Value& value) {
  if (trim(value.text).empty()) throw Error(tr("a formula is needed, such as 'a <= b'"));
  request.range.where = value.text;
}

void set_constant(Request& request, const Value& value) {
  const std::size_t equals = value.text.find('=');
  if (equals == std::string::npos) throw Error(tr("{} is not of the form L=3", quote(value.text)));
  request.rules.constants[std::string(trim(value.text.substr(0, equals)))] =
      value.text.substr(equals + 1);
}

// Far more than any machine has cores; it only guards against a slip of the finger.
constexpr std::size_t most_threads = 1024;

// A statement that puts the value `v` into the request `r`.
#define SET(...) [](Request& r, [[maybe_unused]] const Value& v) { __VA_ARGS__; }

// Not translated: the names of commands and of choices.
constexpr std::string_view about_games =
    "solve table period quotient survey guess check prove count play";
constexpr std::string_view about_ranges = "table guess check prove count";
constexpr std::array option_table{
    Option{"moves", Kind::count, "N|all", "solve",
           translatable("How many winning moves to list (10; 0 skips the work)"),
           SET(r.solve.moves = count_of(v))},
    Option{"count-moves", Kind::flag, "", "solve",
           translatable("Count the winning moves, even if that is slow"),
           SET(r.solve.count_moves = true)},
    Option{"need-nimber", Kind::flag, "", "solve",
           translatable("Compute the nimber, even if that is slow"),
           SET(r.solve.need_nimber = true)},
    Option{"genus", Kind::flag, "", "solve table",
           translatable("Add the genus for misere play, and say whether it is tame"),
           SET(r.solve.genus = r.table.genus = true)},
    Option{"misere-nimber", Kind::flag, "", "solve",
           translatable("Add the misere nimber alone, which is quicker"),
           SET(r.solve.misere_nimber = true)},
    Option{"form", Kind::flag, "", "solve", translatable("Add the misere canonical form"),
           SET(r.solve.form = true)},
    Option{"explain", Kind::flag, "", "solve", translatable("Show the reasoning"),
           SET(r.solve.explain = true)},
    Option{"batch", Kind::flag, "", "solve",
           translatable("Read a position a line, after any words given; write JSON for each"),
           SET(r.batch = true), Offered::program},
    Option{"from", Kind::bounds, "A[,B...]", about_ranges,
           translatable("Where to start (0): one bound, or one for each parameter"),
           SET(r.range.from = v.numbers)},
    Option{"to", Kind::bounds, "A[,B...]", about_ranges, translatable("Where to end, inclusive"),
           SET(r.range.to = v.numbers)},
    Option{"to", Kind::number, "N", "period quotient survey",
           translatable("Where to end, inclusive"),
           SET(r.period.to = r.quotient.to = r.survey.to = v.number)},
    Option{"length", Kind::lengths, "K|A..B", about_ranges,
           translatable("How many numbers a position has, or items a list or string"), set_lengths,
           Offered::everywhere, "", 0, max_table_items},
    Option{"alphabet", Kind::text, "LETTERS", about_ranges,
           translatable("The letters of a position's strings"), SET(r.range.alphabet = v.text)},
    Option{"where", Kind::formula, "FORMULA", about_ranges,
           translatable("Start only from the positions for which this is true"), set_where},
    Option{"outcomes", Kind::flag, "", "solve table period survey prove",
           translatable("Only who wins"),
           SET(r.outcomes = r.survey.outcomes = r.solve.outcomes = true)},
    Option{"quotients", Kind::flag, "", "survey", translatable("Find each game's misere quotient"),
           SET(r.survey.quotients = true)},
    Option{"only-losing", Kind::flag, "", "table", translatable("List the losing positions"),
           SET(r.style.only_losing = true), Offered::program},
    Option{"summary", Kind::flag, "", "table", translatable("Totals in place of the list"),
           SET(r.style.summary = true), Offered::program},
    Option{"format", Kind::text, "NAME", "solve table period survey guess prove",
           translatable("A table as csv, bfile, cpp or svg; a law as cpp or python; a graph as "
                        "dot; a survey as csv, tsv or jsonl"),
           set_format, Offered::program, "csv|bfile|cpp|svg|python|dot|tsv|jsonl"},
    Option{"digits", Kind::text, "NAME", "table",
           translatable("Show each number in binary or zeckendorf too"),
           SET(r.style.digits = parse_digits(v.text); r.digits_given = true), Offered::program,
           "binary|zeckendorf"},
    Option{"fold", Kind::flag, "", "table",
           translatable("Lay the text out by its period, and mark the exceptions"),
           SET(r.table.fold = true)},
    Option{"row", Kind::number, "K", "period",
           translatable("For wythoff: hold the first heap at K"), SET(r.period.row = v.number)},
    Option{"formula", Kind::flag, "", "period", translatable("Also write the period as a formula"),
           SET(r.period.formula = true), Offered::python},
    Option{"plot", Kind::file, "FILE.svg", "table",
           translatable("Draw the table, and print a long one's summary"), SET(r.plot = v.text),
           Offered::program},
    Option{"checkpoint", Kind::file, "FILE", "solve table period",
           translatable("Save the table or the search there, and resume from it"),
           SET(r.checkpoint = v.text)},
    Option{"checkpoint-every", Kind::seconds, "SECONDS", "solve table period",
           translatable("How often to save (30)"), SET(r.checkpoint_every = duration_of(v))},
    Option{"out", Kind::file, "FILE", "survey",
           translatable("Write the rows there, and resume from it"), SET(r.out = v.text),
           Offered::program},
    Option{"certificate", Kind::text, "FILE", "prove",
           translatable("Write the proof there, for a separate checker"),
           SET(r.certificate = v.text), Offered::program},
    Option{"losing", Kind::formula, "FORMULA", "check prove",
           translatable("True just for the losing positions"), SET(r.losing = v.text)},
    Option{"nimber", Kind::formula, "FORMULA", "check prove",
           translatable("The nimber of each position"), SET(r.nimber = v.text)},
    Option{"heaps", Kind::number, "K", "count",
           translatable("Count sums of K parts, repeats allowed"), SET(r.count.heaps = v.number)},
    Option{"unordered", Kind::flag, "", "count",
           translatable("Count sums that differ only in order once"),
           SET(r.count.unordered = true)},
    Option{"mod", Kind::number, "M", "count", translatable("Give the counts modulo M"),
           SET(r.count.modulus = v.number)},
    Option{"second", Kind::flag, "", "play", translatable("Let the program move first"),
           SET(r.second = true), Offered::program},
    Option{"friend", Kind::flag, "", "play",
           translatable("Two people take turns; the program only referees"), SET(r.friends = true),
           Offered::program},
    Option{"rule", Kind::texts, "TEXT", about_games,
           translatable("Define games, as in 'h(n) -> h(n-k) for k in [1,3,4]'"),
           SET(r.rule_texts.push_back(v.text)), Offered::program},
    Option{"rules", Kind::files, "FILE", about_games, translatable("Define games from a file"),
           SET(r.rule_files.push_back(v.text)), Offered::program},
    Option{
        "set", Kind::texts, "NAME=VALUE", about_games,
        translatable("Give a constant of the rules another value, or in a check or survey a range"),
        set_constant, Offered::program},
    Option{"json", Kind::flag, "", "", translatable("Answer in JSON"), SET(r.json = true),
           Offered::program},
    Option{"misere", Kind::flag, "", "", translatable("Misere play: whoever cannot move wins"),
           SET(r.convention = r.survey.convention = Convention::misere)},
    Option{"threads", Kind::count, "N", "", translatable("How many threads to use (all cores)"),
           SET(r.settings.threads = static_cast<unsigned>(count_of(v))), Offered::everywhere, "", 1,
           most_threads},
    Option{"time", Kind::seconds, "SECONDS", "",
           translatable("Limit for each question (60, none with --to; 0 lifts it)"),
           SET(r.settings.time_limit = duration_of(v))},
    Option{"memory", Kind::size, "SIZE", "",
           translatable("Limit, such as 512M or 2G (half of what there is)"),
           SET(r.settings.memory_limit = v.number.clamped())},
    Option{"encoding", Kind::text, "NAME", "",
           translatable("The encoding of the files read, such as gbk (Unicode)"),
           SET(r.settings.encoding = v.text)},
    Option{"header", Kind::text, "yes|no|counts", "",
           translatable("What an edge list's first line is"),
           SET(r.settings.header = parse_header(v.text))},
    Option{"lang", Kind::text, "en|zh", "",
           translatable("The language of text for people (that of the locale)"),
           SET(r.language = parse_language(v.text))},
    Option{"portable", Kind::flag, "", "",
           translatable("Use no vector instructions beyond the baseline"),
           SET(r.settings.vector_code = false)},
    Option{"help", Kind::flag, "", "", translatable("Show this help"), SET(r.help = true),
           Offered::program},
    Option{"version", Kind::flag, "", "", translatable("Show the version"), SET(r.version = true),
           Offered::program},
};

#undef SET

}  // namespace

std::span<const Command> commands() { return command_table; }
std::span<const Option> options() { return option_table; }

Status status_of(const Answer& answer, const SolveOptions& options) {
  const bool owed =
      (options.need_nimber && !answer.nimber && !answer.infinite && !answer.sudden_win) ||
      (options.count_moves && !answer.move_count) || (options.genus && !answer.genus) ||
      (options.misere_nimber && !answer.misere_nimber) || (options.form && !answer.form) ||
      (options.checkpoint && answer.stop);
  return finished_if(answer.outcome != Outcome::unknown && !owed);
}

}  // namespace grundy::schema
