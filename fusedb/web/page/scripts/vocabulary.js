// Browsing terms, and looking into one.

import { get, newest, post, within } from "./api.js";
import { patch, state, update } from "./state.js";

const PAGE = 60;
// An explanation costs as much as an expansion, so a term that an arrow key only passes over gets none.
const PAUSE_MS = 120;
/** Sentences that name one of the list's first terms too are shown first. */
const COMPANY = 20;
const filtering = newest();
const describing = newest();
const explaining = newest();
let pause;

export function filter(text) {
  patch("vocabulary", { filter: text });
  load([]);
}

export const moreTerms = () => load(state.vocabulary.terms);

function load(before) {
  filtering(
    get(within(state.index, "terms"), { containing: state.vocabulary.filter, limit: PAGE, offset: before.length }),
    (terms) => {
      patch("vocabulary", { terms: [...before, ...terms], more: terms.length === PAGE, error: null });
      if (!before.length) document.querySelector(".vocabulary .scroll")?.scrollTo(0, 0);
    },
    (error) => patch("vocabulary", { terms: [], more: false, error: error.message }),
  );
}

/** `facet` is the number of the list that the term was chosen in, if it was. */
export function select(term, facet = null) {
  if (state.selected?.term === term && state.selected.facet === facet) return;
  deselect();
  update({ selected: { term, facet } });
  pause = setTimeout(() => {
    const show = (part) => [(found) => update({ [part]: found }), (error) => update({ [part]: { error } })];
    const beside = (state.result?.facets[facet]?.terms ?? []).slice(0, COMPANY).map((entry) => ["beside", entry.term]);
    describing(get(within(state.index, "term"), [["text", term], ...beside]), ...show("detail"));
    if (state.result?.facets.length) explaining(explain(term, facet), ...show("why"));
  }, PAUSE_MS);
}

export function deselect() {
  clearTimeout(pause);
  describing.drop();
  explaining.drop();
  Object.assign(state, { selected: null, detail: null, why: null });
}

export function leaveVocabulary() {
  filtering.drop();
  deselect();
}

function explain(term, facet) {
  const { index, result, category } = state;
  return result.grown
    ? post(within(index, "sets/explain"), { name: category.name, term })
    : post(within(index, "explain"), { seeds: result.seeds, method: result.method, term, facet });
}
