// The result of nimber arithmetic. As text it is the bare number, for use in scripts.
#include "render/layout.hpp"

namespace grundy {

void render(const NimberAnswer& answer, const Style& style, const Output& output) {
  const auto as_json = [&](Json& json) {
    json.open('{').key("operation").string(to_string(answer.operation));
    json.key("nimber").decimal(answer.nimber).stop(answer.stop).close('}');
  };
  render_either(style, output, as_json, [&](Writer& out) {
    if (answer.nimber) out << *answer.nimber << '\n';
    if (answer.stop) out << render(*answer.stop, style);
  });
}

}  // namespace grundy
