// Changes go to the server one at a time and in order. One that fails stays in `state.pending`, to be seen and retried.

import { post, within } from "./api.js";
import { state, update } from "./state.js";

let queue = Promise.resolve();
let writes = 0;

export const settled = () => queue;

export const writesSoFar = () => writes;

/** The category's name is read when the turn comes, since a change ahead in the queue may rename it. */
export function write({ index, category }, action, body) {
  writes++;
  const sent = queue.then(async () => {
    const before = category.saved;
    category.saved = await post(within(index, `sets/${action}`), { name: category.name, ...body });
    category.name = category.saved.name;
    const { names } = state.categories;
    if (index === state.index && !names.includes(category.name)) names.push(category.name);
    return [before, category.saved];
  });
  queue = sent.catch(() => {});
  return sent;
}

/** `verdict` is what the terms become, and `steps` are the actions that make them so, each with its body. */
export function save(verdict, terms, steps) {
  const { index, category } = state;
  // A retry must not overrule a later decision on the same term.
  for (const earlier of state.pending.filter((each) => each.category === category)) earlier.overruled.push(...terms);
  const change = { index, category, verdict, terms, steps, overruled: [] };
  state.pending = [...state.pending.filter((each) => !isMoot(each)), change];
  return send(change);
}

export const standingTerms = (change, terms = change.terms) => terms.filter((term) => !change.overruled.includes(term));

const isMoot = (change) => change.error && change.overruled.length && !standingTerms(change).length;

async function send(change) {
  change.error = null;
  update();
  const steps = change.steps.map(([action, body]) => [action, { ...body, terms: standingTerms(change, body.terms) }]);
  try {
    await Promise.all(steps.map((step) => write(change, ...step)));
  } catch (error) {
    change.error = error.message;
  }
  update({ pending: state.pending.filter((each) => each !== change || (change.error && !isMoot(change))) });
  return !change.error;
}

export const failed = () => state.pending.filter((change) => change.error);

export const retry = () => failed().forEach(send);

export const discard = (changes) => update({ pending: state.pending.filter((change) => !changes.includes(change)) });
