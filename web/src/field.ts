// A box for text that can underline the place of an error.
import { fill, h } from "./dom";
import type { Failure } from "./protocol";

const typingPause = 200;

export interface FieldOptions {
  label: string;
  name: string;
  value: string;
  change: (value: string) => void;
  /** Whether Enter starts a new line. Otherwise it submits. */
  lines?: boolean;
  /** Whether to wait for Enter, rather than for a pause in typing. */
  patient?: boolean;
  placeholder?: string;
}

export class Field {
  readonly element: HTMLElement;
  readonly name: string;
  readonly input: HTMLTextAreaElement;
  // It lies under the text, sets the box's height, and carries the mark.
  private readonly mirror = h("pre", { "aria-hidden": "true" });
  private readonly message: HTMLElement;
  private timer = 0;
  private submitted = "";
  // Typing hides an error, so the same text must be sent again to bring that back.
  private marked = false;

  constructor({ label, name, value, change, lines, patient, placeholder }: FieldOptions) {
    this.name = name;
    this.message = h("p", { class: "error", id: `${name}-error`, role: "alert" });
    const submit = (): void => {
      clearTimeout(this.timer);
      this.timer = 0;
      const text = this.input.value;
      // Work under way, and a game in progress, outlast a keystroke that changes nothing.
      const same = !patient && text.trim() === this.submitted.trim() && !this.marked;
      if (!this.input.isConnected || same) return;
      this.submitted = text;
      change(text);
    };
    const edited = (event: Event): void => {
      this.redraw();
      clearTimeout(this.timer);
      // While an input method composes, the box holds the spelling of a word and not the word.
      this.timer =
        patient || (event as InputEvent).isComposing ? 0 : setTimeout(submit, typingPause);
    };
    this.input = h("textarea", {
      id: name,
      rows: "1",
      placeholder,
      spellcheck: "false",
      autocapitalize: "off",
      autocorrect: "off",
      "aria-describedby": this.message.id,
      input: edited,
      compositionend: edited,
      blur: () => this.timer !== 0 && submit(),
      keydown: (event) => {
        const { key, isComposing } = event as KeyboardEvent;
        if (key !== "Enter" || lines || isComposing) return;
        event.preventDefault();
        submit();
      },
    });
    this.element = h(
      "div",
      { class: `field ${name}` },
      h("label", { for: name }, label),
      h("div", { class: lines ? "editor lines" : "editor" }, this.mirror, this.input),
      this.message,
    );
    this.set(value);
  }

  set(text: string): void {
    this.input.value = this.submitted = text;
    this.clear();
  }

  clear(): void {
    this.marked = false;
    this.redraw();
  }

  private redraw(): void {
    fill(this.mirror, this.input.value + " ");
    fill(this.message);
    this.input.removeAttribute("aria-invalid");
  }

  /** Marks the word at the failure's line and column, or the line if it has no column. */
  mark({ failure, line = 0, column = 0 }: Failure): void {
    const characters = [...(this.input.value + " ")];
    let start = 0;
    for (let left = line - 1; left > 0 && start < characters.length; ++start) {
      if (characters[start] === "\n") --left;
    }
    start = Math.min(start + Math.max(column - 1, 0), characters.length - 1);
    const boundary = column > 0 ? /[\s(),]/ : /\n/;
    let end = start + 1;
    while (end < characters.length - 1 && !boundary.test(characters[end] ?? "")) ++end;
    const piece = (from: number, to?: number): string => characters.slice(from, to).join("");
    fill(this.mirror, piece(0, start), h("mark", {}, piece(start, end)), piece(end));
    // Later lines of a message show the place, which the mark does here.
    fill(this.message, failure.split("\n")[0]);
    this.marked = true;
    this.input.setAttribute("aria-invalid", "true");
    this.input.closest("details")?.setAttribute("open", "");
  }
}
