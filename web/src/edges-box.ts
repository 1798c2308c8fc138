// The page has no files, so a graph's edges are in a box, which goes by the file name `edges`.
import { remember, state } from "./address";
import { select } from "./dom";
import { Field } from "./field";
import { firstLines, t } from "./language";

export class EdgesBox extends Field {
  constructor(changed: () => void) {
    const set = (changes: { edges: string } | { header: string }): void => {
      remember(changes);
      changed();
    };
    super({
      name: "edges",
      label: t("The graph's edges, one to a line"),
      value: state.edges,
      lines: true,
      change: (edges) => set({ edges }),
    });
    this.element.append(
      select(t("The first line"), Object.entries(firstLines()), state.header, (header) =>
        set({ header }),
      ),
    );
  }

  /** The box is shown only while this position or game names it. */
  showFor(text: string): void {
    this.element.hidden = !/[:@]edges\b/.test(text);
  }
}
