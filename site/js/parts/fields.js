// Form fields.

import { html } from "../dom.js";

/** @typedef {[value: string, label: string]} Choice */

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  control.id = `field-${label.toLowerCase().replace(/\W+/g, "-")}`;
  return html("div", { class: "field" }, html("label", { for: control.id }, label), control);
}

/** @param {(string | number)[]} values @returns {Choice[]} */
export function plainChoices(values) {
  return values.map(String).map((value) => [value, value[0].toUpperCase() + value.slice(1)]);
}

/**
 * A drop-down. If `chosen` is not among `choices` it is added, for the API to validate.
 * @param {Choice[]} choices @param {string} chosen @param {(value: string) => void} choose
 * @param {(value: number) => string} name Labels an added value that is a number.
 */
export function select(choices, chosen, choose, name = String) {
  const other = [chosen, /^\d+$/.test(chosen) ? name(Number(chosen)) : chosen];
  const isOffered = choices.some(([value]) => value === chosen);
  const options = (isOffered ? choices : [...choices, other]).map(([value, label]) =>
    html("option", { value, selected: value === chosen }, label),
  );
  const element = html("select", {}, options);
  element.addEventListener("change", () => choose(element.value));
  return element;
}

/**
 * @param {string} legend
 * @param {[value: string, label: import("../dom.js").Content][]} choices
 * @param {string} chosen @param {(value: string) => void} choose
 */
export function radios(legend, choices, chosen, choose) {
  const options = choices.map(([value, label]) => {
    const attributes = { type: "radio", name: legend, value, checked: value === chosen };
    return html(
      "label",
      {},
      html("input", { ...attributes, onchange: () => choose(value) }),
      label,
    );
  });
  const group = html("div", { class: "segments" }, options);
  return html("fieldset", { class: "field" }, html("legend", {}, legend), group);
}

/** @param {import("../dom.js").Content} label @param {boolean} checked @param {(isOn: boolean) => void} set */
export function checkbox(label, checked, set) {
  const box = html("input", { type: "checkbox", checked });
  box.addEventListener("change", () => set(box.checked));
  return html("label", { class: "check" }, box, label);
}

/** @param {string} kind @param {() => void} submit @param {import("../dom.js").Content[]} content */
export function form(kind, submit, ...content) {
  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    submit();
  };
  return html("form", { class: kind, novalidate: true, onsubmit }, ...content);
}

/** Attributes for a field of the API's notation, which a phone must not autocorrect. */
export const NOTATION = {
  class: "notation",
  autocapitalize: "characters",
  autocomplete: "off",
  autocorrect: "off",
  spellcheck: "false",
};
