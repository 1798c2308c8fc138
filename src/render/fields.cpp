#include "render/fields.hpp"

#include "render/cut_short.hpp"
#include "render/table.hpp"

namespace grundy {
namespace {

class JsonFields final : public schema::Fields {
 public:
  JsonFields(Json& json, const Style& style) : json_(json), style_(style) {}

  void flag(schema::Field field, std::optional<bool> value) override {
    if (begin(field)) value ? json_.boolean(*value) : json_.null();
  }
  void number(schema::Field field, const std::optional<Integer>& value) override {
    if (begin(field)) value ? json_.number(*value) : json_.null();
  }
  void decimal(schema::Field field, const std::optional<Integer>& value) override {
    if (begin(field)) json_.decimal(value);
  }
  void bounds(schema::Field field, std::span<const Integer> values) override {
    if (!begin(field)) return;
    if (values.size() != 1) json_.open('[');
    for (const Integer& value : values) json_.number(value);
    if (values.size() != 1) json_.close(']');
  }
  void word(schema::Field field, std::optional<std::string_view> value) override {
    if (begin(field)) value ? json_.string(*value) : json_.null();
  }
  void prose(schema::Field field, const Message& value) override {
    if (begin(field)) value.empty() && *field.name != '\0' ? json_.null() : json_.string(value);
  }
  void position(schema::Field field, const Position& value) override {
    if (begin(field)) json_.string(value.to_string());
  }
  void moves(schema::Field field, const std::vector<Move>& values, bool complete) override {
    if (!begin(field)) return;
    json_.open('[');
    const bool all = write_each(values, style_, cut_, [&](const Move& move) {
      const std::string from = move.from().to_string();
      const std::string to = move.to().to_string();
      json_.open('{').key("part").number(move.part());
      json_.key("from").string(from).key("to").string(to).close('}');
    });
    json_.close(']').key(std::string(field.name) + "_complete").boolean(complete && all);
  }
  void stop(schema::Field field, const std::optional<Stop>& value) override {
    if (field.in_json) json_.stop(cut_ ? cut_ : value);
  }
  void list(schema::Field field, const std::function<void()>& inside) override {
    nest(field, "[]", inside);
  }
  void record(schema::Field field, const char* /*type*/,
              const std::function<void()>& inside) override {
    nest(field, "{}", inside);
  }
  void cells(const Table& table) override { cut_ = write_cells(table, style_, json_); }

 private:
  // Whether the field is to be written; if so, its key has been.
  bool begin(schema::Field field) {
    if (field.in_json && *field.name != '\0') json_.key(field.name);
    return field.in_json;
  }

  void nest(schema::Field field, std::string_view brackets, const std::function<void()>& inside) {
    if (begin(field)) json_.open(brackets[0]);
    inside();
    if (field.in_json) json_.close(brackets[1]);
  }

  Json& json_;
  const Style& style_;
  // What ended a list early. It takes the place of the answer's own stop.
  std::optional<Stop> cut_;
};

template <class... Answers>
bool render_as_one_of(const std::any& answer, const Style& style, const Output& output) {
  return ((answer.type() == typeid(Answers) &&
           (render(std::any_cast<const Answers&>(answer), style, output), true)) ||
          ...);
}

}  // namespace

void write_json(const std::function<void(schema::Fields&)>& describe, const Style& style,
                const Output& output) {
  Writer out(output, style.language);
  Json json(out);
  JsonFields fields(json.open('{'), style);
  describe(fields);
  json.close('}');
  out << '\n';
  out.flush();
}

void render(const schema::Reply& reply, const Style& style, const Output& output) {
  if (!render_as_one_of<Answer, Table, PeriodAnswer, QuotientAnswer, CheckAnswer, GuessAnswer,
                        ProveAnswer, CountAnswer, NimberAnswer, GameInfo, std::vector<GameInfo>,
                        std::vector<JudgeInfo>>(reply.answer, style, output))
    write_json([&](schema::Fields& fields) { reply.describe(reply.answer, fields); }, style,
               output);
}

}  // namespace grundy
