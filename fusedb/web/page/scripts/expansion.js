// Steps 3, 4 and 6: choosing seeds, and expanding them or the whole category.

import { get, newest, post, within } from "./api.js";
import { settled } from "./saving.js";
import { PAGE_OF_TERMS, state, update } from "./state.js";
import { deselect, select } from "./vocabulary.js";

// The map is for seeing the split, which the first terms of each list show.
const MAPPED = 30;
const completing = newest();
const expanding = newest();
const mapping = newest();

export function type(typed) {
  update({ typed, highlighted: -1 });
  if (!typed.trim()) return closeCompletions();
  completing(get(within(state.index, "completions"), { prefix: typed.trimStart() }), (found) =>
    update({ completions: found.filter((term) => !state.seeds.includes(term)), highlighted: -1 }),
  );
}

export function closeCompletions() {
  completing.drop();
  update({ completions: [], highlighted: -1 });
}

/** Commas, tabs and line breaks part seeds, so a pasted row or column works. A term may hold a comma: `2,4-D`. */
export function addTyped(text = state.typed) {
  const whole = state.completions.find((term) => term.toLowerCase() === text.trim().toLowerCase());
  addSeeds((whole ? [text] : text.split(/[\t\n]|(?<!\d),|,(?!\d)/)).map((seed) => seed.trim()));
}

export function addSeeds(seeds) {
  state.typed = "";
  closeCompletions();
  setSeeds([...state.seeds, ...seeds]);
}

export function toggleSeed(term) {
  setSeeds(state.seeds.includes(term) ? state.seeds.filter((seed) => seed !== term) : [...state.seeds, term]);
}

/** With no seeds to expand, a list that grew from the category stays. */
export function setSeeds(given) {
  const seeds = [...new Set(given.filter(Boolean))];
  if (state.grown && !seeds.length) update({ seeds });
  else expand({ seeds, grown: false, top: PAGE_OF_TERMS });
}

export function setMethod(method) {
  state.method = method;
  setSeeds(state.seeds);
}

export function regrow() {
  if (state.category.name) expand({ grown: true, top: PAGE_OF_TERMS, pane: "lists" });
}

export function leaveExpansion() {
  for (const questions of [completing, expanding, mapping]) questions.drop();
}

export function expand(changes = {}) {
  Object.assign(state, changes);
  const { index, seeds, method, top, grown, category } = state;
  if (!grown && !seeds.length) {
    expanding.drop();
    return show(null);
  }
  update({ expanding: true });
  expanding(
    grown
      ? settled().then(() => post(within(index, "sets/expand"), { name: category.name, top }))
      : post(within(index, "expand"), { seeds, method, top }),
    (result) => show({ ...result, grown }),
    (failure) => show(null, failure),
  );
}

function show(result, failure = null) {
  const { selected } = state;
  const reviewing = document.activeElement.matches(".facet .term");
  mapping.drop();
  deselect();
  update({ result, failure, expanding: false, points: null });
  if (state.top === PAGE_OF_TERMS) document.querySelector(".results")?.scrollTo(0, 0);
  if (selected?.facet === null) select(selected.term);
  if (!result?.facets.length) return;
  // A review by keyboard goes on from the top of the new list.
  if (reviewing) document.querySelector(".facet .term").click();
  const terms = [...new Set(result.facets.flatMap((facet) => facet.terms.slice(0, MAPPED).map(({ term }) => term)))];
  mapping(
    post(within(state.index, "project"), { terms }),
    (places) => update({ points: new Map(terms.map((term, number) => [term, places[number]])) }),
    () => update({ points: new Map() }),
  );
}
