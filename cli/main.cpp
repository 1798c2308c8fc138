#include <new>

#include "commands.hpp"
#include "grundy/version.hpp"

namespace grundy::cli {
namespace {

int run(const Arguments& arguments) {
  if (arguments.has("version")) {
    write_standard_output(message("grundy ", version(), '\n'));
    return answered;
  }
  if (arguments.has("help") || arguments.command == nullptr) {
    write_standard_output(help_text(arguments.command));
    return answered;
  }
  catch_interrupts();
  Invocation invocation(arguments);
  return arguments.command->run(invocation);
}

template <class Failure>
int report(const Failure& failure, ExitStatus status) {
  render(failure, {.color = wants_color(stderr)}, write_standard_error);
  return status;
}

}  // namespace
}  // namespace grundy::cli

// NOLINTNEXTLINE(bugprone-exception-escape): reporting needs little memory.
int main(int argc, char** argv) {
  using namespace grundy;
  try {
    const int status = cli::run(cli::parse_arguments({argv, static_cast<std::size_t>(argc)}));
    cli::flush_standard_output();
    return status;
  } catch (const Error& error) {
    return cli::report(error, cli::bad_input);
  } catch (const LimitReached& limit) {
    return cli::report(limit.stop(), cli::unfinished);
  } catch (const std::bad_alloc&) {
    return cli::report(Stop{.limit = Limit::memory, .reason = "the machine ran out of memory"},
                       cli::unfinished);
  }
}
