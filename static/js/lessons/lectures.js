// Cards under the headings of their lectures, for the lists of lessons and of exercises.
import { t, tOr } from "../i18n.js";
import { html } from "../ui/html.js";

/** @param {{cards: {lecture: number}[], Entry: import("preact").ComponentType<any>}} props */
export function Lectures({ cards, Entry }) {
  const sections = [...new Set(cards.map(({ lecture }) => lecture))].map(
    (lecture) => html`<section class="lecture">
      <h3><span>${t("lessons.lecture", { lecture })}</span> ${tOr(`lessons.topic.${lecture}`, "")}</h3>
      <ol>${cards.map((card) => card.lecture === lecture && html`<${Entry} card=${card} />`)}</ol>
    </section>`,
  );
  return html`<div class="lectures">${sections}</div>`;
}
