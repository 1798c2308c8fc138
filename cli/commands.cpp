#include "commands.hpp"

#include "base/budget.hpp"
#include "grundy/batch.hpp"

namespace grundy::cli {
namespace {

int run_batch(Invocation& invocation) {
  const SolveOptions& options = invocation.request().solve;
  bool any_bad = false;
  bool any_unfinished = false;
  solve_batch(join(invocation.words(), " "), read_standard_input, invocation.convention(), options,
              invocation.context(), [&](const BatchResult& result) {
                std::visit([&](const auto& subject) { invocation.show(subject); }, result);
                const Answer* const answer = std::get_if<Answer>(&result);
                any_bad = any_bad || std::holds_alternative<Error>(result);
                any_unfinished = any_unfinished || answer == nullptr ||
                                 schema::status_of(*answer, options) == unfinished;
              });
  if (any_bad) return bad_input;
  return any_unfinished ? unfinished : answered;
}

// Before the work, so that a long run does not end with nowhere to put its picture.
void check_plot_path(const std::string& path, const Request& request) {
  if (!lower_case(path).ends_with(".svg"))
    throw Error(tr("--plot: {} must end in .svg, the only kind of picture", quote(path)));
  check_writable(path);
  if (path == request.checkpoint) throw Error(tr("--plot and --checkpoint name the same file"));
}

// A plot is for tables too long to read, so such a table is not also listed unless that is asked.
bool plot_replaces_list(const Table& table, const Style& style) {
  constexpr std::uint64_t longest_listed = 1000;
  return style.format == Format::text && !style.only_losing && !table.fold &&
         table.size() > longest_listed;
}

int run_table(Invocation& invocation) {
  Request& request = invocation.request();
  Style& style = request.style;
  if (request.digits_given && style.format != Format::text)
    throw Error(tr("--digits is for a table as text"));
  if (request.plot) check_plot_path(*request.plot, request);
  if (request.table.fold && (style.format != Format::text || style.summary || style.only_losing))
    throw Error(tr("--fold lays out a whole table as text"));
  request.outcomes = request.outcomes || (style.only_losing && !style.summary && !request.plot);
  schema::Reply reply = invocation.ask();
  auto& result = std::any_cast<Table&>(reply.answer);
  if (request.plot && result.size() > 0) {
    const Style svg{
        .format = Format::svg, .language = invocation.language(), .cut_short = style.cut_short};
    std::string picture;
    const std::optional<Stop> cut =
        attempt([&] { render(result, svg, [&](std::string_view text) { picture += text; }); });
    write_file(*request.plot, picture);
    if (cut && !result.stop) {
      reply.stop = result.stop = cut;
      reply.status = unfinished;
    }
    style.summary = style.summary || plot_replaces_list(result, style);
  }
  invocation.finish(reply);
}

int run_prove(Invocation& invocation) {
  const std::optional<std::string>& path = invocation.request().certificate;
  if (path) check_writable(*path);
  const schema::Reply reply = invocation.ask();
  const std::string& certificate = std::any_cast<const ProveAnswer&>(reply.answer).certificate;
  if (path && !certificate.empty()) write_file(*path, certificate);
  invocation.finish(reply);
}

int run_judge(Invocation& invocation) {
  if (invocation.request().json || invocation.convention() == Convention::misere) {
    throw Error(tr(
        "a judge's problem fixes its own rules and output, so --json and --misere do not apply"));
  }
  judge(join(invocation.words(), " "), read_standard_input, write_standard_output,
        invocation.context());
  return answered;
}

}  // namespace

int run_command(Invocation& invocation) {
  const std::string_view name = invocation.request().command->name;
  if (invocation.request().batch) return run_batch(invocation);
  if (name == "table") return run_table(invocation);
  if (name == "prove") return run_prove(invocation);
  if (name == "survey") return run_survey(invocation);
  if (name == "play") return run_play(invocation);
  if (name == "judge" && !invocation.words().empty()) return run_judge(invocation);
  if (name == "generate") return run_generate(invocation);
  invocation.finish(invocation.ask());
}

}  // namespace grundy::cli
