// Chooses the view for the address.

import {get, poll} from './api.js';
import {h, show} from './dom.js';
import {editor} from './editor.js';
import {empty} from './parts.js';
import {plugins} from './plugins.js';
import {run} from './run.js';
import {runs} from './runs.js';

const main = document.querySelector('main');
let user;
let leaving = new AbortController();

function route() {
  leaving.abort();
  leaving = new AbortController();
  const [path, query] = location.hash.split('?');
  const [, section = 'runs', id] = path.split('/');
  const view = new Map([['runs', id ? run : runs], ['plugins', plugins], ['new', editor]]).get(section) ?? runs;
  document.querySelectorAll('nav a').forEach(link => link.ariaCurrent = link.hash === `#/${section}` ? 'page' : null);

  // A late answer for the view before finds its own element, which is no longer shown.
  const root = h('div', {}, empty('Loading…'));
  main.replaceChildren(root);
  view(root, {id, query: new URLSearchParams(query), signal: leaving.signal, administrator: user.administrator});
}

addEventListener('hashchange', () => {
  if (user) {
    route();
    main.focus({preventScroll: true});
  }
});

poll(new AbortController().signal, 2000, async () => {
  const first = !user;
  user = await get('api/server');
  show(document.getElementById('server'),
    `${user.running} running, ${user.queued} queued · ${user.user}${user.administrator ? '' : ' (read only)'}`);
  if (first) {
    route();
  }
});
