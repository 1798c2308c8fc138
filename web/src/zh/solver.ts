// The solver's sentences in Simplified Chinese. `{0}` and so on match any text, which is translated
// in its turn. The first pattern that matches is used.
export const solverWords: Record<string, string> = {
  cancelled: "已取消",
};
