import { h } from "preact";
import { label } from "../labels.js";

export function button(control, text, onClick, attributes) {
  return h("button", { type: "button", "data-control": control, onClick: () => onClick(), ...attributes }, text);
}

export function attachmentCards(attachments) {
  const card = ({ name }) => h("span", { class: "card", "data-control": "attachment" }, name || label("pasted"));
  return attachments.length > 0 && h("div", { class: "cards" }, attachments.map(card));
}
