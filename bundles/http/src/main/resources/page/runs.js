// The list of runs.

import {get, poll} from './api.js';
import {h, show} from './dom.js';
import {STATES, badge, bar, count, duration, empty, figure, moment, table, title} from './parts.js';

export function runs(root, {query, signal, administrator}) {
  document.title = 'Runs · DataX OSGi';
  const state = query.get('state');
  const address = (chosen, before) => `#/runs?${new URLSearchParams({...chosen && {state: chosen}, ...before && {before}})}`;
  const filter = (chosen, label) => h('a', {href: address(chosen), 'aria-current': chosen === state && 'true'}, label);

  poll(signal, 1000, async () => {
    const newest = !state && !query.has('before');
    // A long load must stay in sight, however many jobs came after it.
    const [page, running] = await Promise.all([get(`api/jobs?${query}`), newest ? get('api/jobs?state=RUNNING&limit=1000') : {jobs: []}]);
    const rows = [...new Map([...running.jobs, ...page.jobs].map(run => [run.id, run])).values()];
    show(root,
      h('div', {class: 'heading'}, h('h1', {}, 'Runs'),
        h('nav', {class: 'filters', 'aria-label': 'State'},
          filter(null, 'All'), Object.entries(STATES).map(([name, label]) => filter(name, label)))),
      h('section', {}, rows.length > 0
        ? table('Runs', ['Job', 'State', 'Progress', '#Read', '#Written', '#Dirty', '#Rows/s', '#Time', 'Submitted'], rows.map(row))
        : newest
          ? empty('No job has run yet. ', administrator && h('a', {href: '#/new'}, 'Write the first one'))
          : empty('No run matches.')),
      h('p', {class: 'actions'},
        query.has('before') && h('a', {class: 'button', href: address(state)}, 'Newest'),
        page.next && h('a', {class: 'button', href: address(state, page.next)}, 'Older')));
  });
}

const row = run => h('tr', {'data-key': run.id},
  h('td', {class: 'name'}, h('a', {href: `#/runs/${run.id}`}, title(run)), h('small', {}, run.id)),
  h('td', {}, badge(run.state)),
  h('td', {}, run.lag && run.state === 'RUNNING' ? `${duration(run.lag.seconds)} behind` : bar(run)),
  figure(count(run.recordsRead)),
  figure(count(run.recordsWritten)),
  figure(count(run.recordsDirty), run.recordsDirty > 0),
  figure(count(run.recordsPerSecond)),
  figure(duration(run.seconds)),
  h('td', {class: 'quiet'}, moment(run.submitted)));
