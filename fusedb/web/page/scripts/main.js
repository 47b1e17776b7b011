// Starts the page.

import { render } from "../vendor/preact.js";
import { get } from "./api.js";
import { onKey } from "./keys.js";
import { refresh } from "./refresh.js";
import { follow, record } from "./route.js";
import { onChange, state, update } from "./state.js";
import { App, applyTheme } from "./views/app.js";
import { html } from "./views/parts.js";

const REFRESH_MS = 2000;

let drawing = false;
let again = false;

// Removing a focused element fires events in mid-draw, and their changes wait for the draw to end.
onChange(() => {
  again = true;
  if (drawing) return;
  drawing = true;
  try {
    while (again) {
      again = false;
      render(html`<${App} />`, document.getElementById("app"));
    }
  } finally {
    drawing = false;
  }
  record();
});

// A server that is down is reported by the user's own next action.
const catchUp = () => (state.overview && !document.hidden ? refresh().catch(() => {}) : null);

async function keepUp() {
  await catchUp();
  setTimeout(keepUp, REFRESH_MS);
}

applyTheme();
try {
  update({ about: await get("about") });
  addEventListener("hashchange", follow);
  addEventListener("keydown", onKey);
  addEventListener("focus", catchUp);
  addEventListener("beforeunload", (event) => (state.pending.length || state.upload) && event.preventDefault());
  follow();
  keepUp();
} catch (error) {
  update({ fatal: error.message });
}
