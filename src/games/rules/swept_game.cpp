#include "games/rules/swept_game.hpp"

#include "base/text.hpp"
#include "grundy/error.hpp"

namespace grundy::rules {
namespace {

class SweptGame final : public Game {
 public:
  SweptGame(const Game& first, Variants variants, MakeVariant make)
      : Game(first.name(), first.arity()),
        first_(first),
        variants_(std::move(variants)),
        make_(std::move(make)) {}

  [[nodiscard]] const MakeVariant& make() const { return make_; }

  [[nodiscard]] KeyShape key_shape() const override { return first_.key_shape(); }
  void options(Key key, OptionSink& /*sink*/) const override { validate(key); }
  void validate(Key /*key*/) const override {
    throw Error(
        tr("--set {0}: the rules use {0} as a number, but it was set to a list; only check, guess, "
           "prove and survey try several values",
           variants_.names[0]));
  }

 private:
  [[nodiscard]] GameTraits stated_traits() const override {
    const GameTraits traits = traits_of(first_);
    return {.program = traits.program,
            .number_names = traits.number_names,
            .fields = traits.fields,
            .variants = &variants_};
  }

  const Game& first_;
  Variants variants_;
  MakeVariant make_;
};

}  // namespace

std::shared_ptr<const Game> make_swept_game(Variants variants, MakeVariant make) {
  const Game& first = *variants.all[0].game;
  return std::make_shared<SweptGame>(first, std::move(variants), std::move(make));
}

std::shared_ptr<const Game> other_variant(const Game& swept, std::span<const std::int64_t> values,
                                          Workspace& workspace) {
  return dynamic_cast<const SweptGame&>(swept).make()(values, workspace);
}

}  // namespace grundy::rules
