// The chosen term: its variants, why it is in its list, and its sentences.

import { closeDetails } from "../keys.js";
import { state } from "../state.js";
import { counted, number, sentence } from "../words.js";
import { Context, colour, html, Skeleton, Variants, Verdicts } from "./parts.js";

const SHOWN_EVIDENCE = 5;

const Evidence = ({ evidence }) => html`
  <ul class="evidence">
    ${evidence.map(
      ({ context, count, seeds }) => html`
        <li title=${seeds.length ? `${context}\nAlso filled by ${seeds.join(", ")}` : context}>
          <${Context} text=${context} /><span class="figure">${number(count)}×</span>
        </li>`,
    )}
  </ul>`;

function place({ term, seeds, rank, facet }) {
  if (rank) return `Number ${rank} in “${facet}”`;
  const isSeed = seeds.some((seed) =>
    [term, state.selected.term].some((text) => text.toLowerCase() === seed.toLowerCase()),
  );
  return isSeed ? `A seed of “${facet}”` : `Not in “${facet}”`;
}

function Reasons() {
  const { why, result } = state;
  if (!why) return html`<${Skeleton} lines=${4} />`;
  if (why.error) return html`<p class="hint">${sentence(why.error.message)}</p>`;
  const shares = why.evidence.length
    ? "It shares these contexts with the list:"
    : "It shares no context with the list, so that is all the evidence.";
  return html`
    <p class="hint">${result.grown ? "Similarity" : `${place(why)}, with similarity`} ${why.similarity.toFixed(2)} to the list’s first terms. ${shares}</p>
    <${Evidence} evidence=${why.evidence.slice(0, SHOWN_EVIDENCE)} />`;
}

/** The offsets count code points, where a string in JavaScript counts UTF-16 units. */
function Snippet({ text, start, end, title, document }) {
  const letters = [...text];
  const part = (from, to) => letters.slice(from, to).join("");
  return html`
    <li>
      <p dir="auto">${part(0, start)}<mark>${part(start, end)}</mark>${part(end)}</p>
      <small title=${document}>${title || document}</small>
    </li>`;
}

function Uses() {
  const { snippets, contexts } = state.detail;
  if (state.overview.info.has_text) {
    return html`<h3>In the text</h3><ul class="snippets">${snippets.map((snippet) => html`<${Snippet} ...${snippet} />`)}</ul>`;
  }
  return html`
    <h3>Contexts</h3>
    <p class="hint">This index was packed without its sentences. ${contexts.length ? "The term stands in:" : "It holds no telling context for this term."}</p>
    <${Evidence} evidence=${contexts} />`;
}

function Body() {
  const { detail, result, selected } = state;
  if (!detail) return html`<${Skeleton} lines=${6} />`;
  if (detail.error) return html`<p class="hint">${sentence(detail.error.message)}</p>`;
  const variants = [detail.term, ...detail.variants].filter((text) => text !== selected.term);
  return html`
    <p class="hint">${counted(detail.count, "mention")} in ${counted(detail.documents, "document")}</p>
    ${variants.length > 0 && html`<h3>Also written</h3><${Variants} variants=${variants} />`}
    ${result?.facets.length > 0 && html`<h3>${selected.facet === null ? "How it fits" : "Why it is here"}</h3><${Reasons} />`}
    <${Uses} />`;
}

export function Details() {
  const { selected, detail } = state;
  if (!selected) {
    return html`<section class="details vacant" aria-label="Details"><p>Choose any term to read it in your text, and to see why it is in its list.</p></section>`;
  }
  return html`
    <section class="details ${colour(selected.facet ?? 0)}" aria-label="Details">
      <header>
        <h2 dir="auto">${selected.term}</h2>
        <span>
          <${Verdicts} entry=${{ term: selected.term, variants: detail?.variants }} facet=${selected.facet} worded />
          <button type="button" class="button quiet close" onClick=${closeDetails}>Close</button>
        </span>
      </header>
      <div class="scroll" key=${selected.term} tabindex="0"><${Body} /></div>
    </section>`;
}
