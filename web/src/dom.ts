// Building elements. Text only ever becomes text nodes and attribute values.

export type Child = Node | string | null | false | undefined;
type Attributes = Record<string, string | boolean | undefined | ((event: Event) => void)>;

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

/** An attribute whose value is a function is a listener for the event of that name. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value === true) element.setAttribute(name, "");
    else if (typeof value === "string") element.setAttribute(name, value);
  }
  fill(element, ...children);
  return element;
}

export function button(
  text: string,
  click: () => void,
  attributes: Attributes = {},
): HTMLButtonElement {
  const press = (): unknown => element.ariaDisabled === "true" || click();
  const element = h("button", { type: "button", click: press, ...attributes }, text);
  return element;
}

export const code = (text: string): HTMLElement => h("code", {}, text);

export const aside = (...children: Child[]): HTMLElement => h("p", { class: "about" }, ...children);

export const note = (...children: Child[]): HTMLElement => h("p", { class: "note" }, ...children);

export function card(title: string, ...children: Child[]): HTMLElement {
  return h("section", { class: "card" }, h("h2", {}, title), ...children);
}

type Fact = [name: string, value: Child, id?: string];

export function facts(...all: (Fact | false)[]): HTMLElement {
  const rows = all.flatMap((fact) =>
    fact ? [h("dt", {}, fact[0]), h("dd", { id: fact[2] }, fact[1])] : [],
  );
  return h("dl", {}, ...rows);
}

/** `choices` are values with their captions. */
export function select(
  label: string,
  choices: [string, string][],
  value: string,
  choose: (value: string) => void,
): HTMLLabelElement {
  const options = choices.map(([key, text]) =>
    h("option", { value: key, selected: key === value }, text),
  );
  const menu: HTMLSelectElement = h("select", { change: () => choose(menu.value) }, ...options);
  return h("label", { class: "field" }, h("span", {}, label), menu);
}

export function checkbox(
  label: string,
  checked: boolean,
  set: (on: boolean) => void,
): HTMLLabelElement {
  const box: HTMLInputElement = h("input", {
    type: "checkbox",
    checked,
    change: () => set(box.checked),
  });
  return h("label", { class: "check" }, box, label);
}

/** Sets a menu or a checkbox. One that was made anew would lose the focus, and a click under way. */
export function setControl({ control }: HTMLLabelElement, value: string | boolean): void {
  if (control instanceof HTMLSelectElement) control.value = String(value);
  if (control instanceof HTMLInputElement) control.checked = value === true;
}

/** A button that is off this way keeps the focus, which a disabled one would lose. */
export function setEnabled(element: HTMLElement, enabled: boolean): void {
  element.setAttribute("aria-disabled", String(!enabled));
}

/** Only for what the solver drew, in which it has escaped all text. */
export function drawing(svg: string): SVGSVGElement {
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  return document.importNode(parsed, true) as unknown as SVGSVGElement;
}
