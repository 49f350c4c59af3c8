// What several views show alike.

import {h} from './dom.js';

export const STATES = {WAITING: 'Queued', RUNNING: 'Running', SUCCEEDED: 'Succeeded', FAILED: 'Failed', KILLED: 'Cancelled'};

export const isFinal = run => run.state !== 'WAITING' && run.state !== 'RUNNING';

export const count = number => number.toLocaleString('en-US');

export const title = run => run.name ?? run.job;

export const moment = text => new Date(text).toLocaleString('sv-SE');

export function duration(seconds) {
  if (seconds < 60) {
    return `${Number(seconds.toFixed(seconds < 10 ? 2 : 0))} s`;
  }
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${Math.floor(seconds % 60)} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const badge = (state, label = STATES[state]) => h('span', {class: `badge ${state.toLowerCase()}`}, label);

export const bar = part => h('span', {class: `bar ${part.state.toLowerCase()}`},
  h('progress', {max: 1, value: part.progress, 'aria-label': 'Progress'}),
  h('span', {}, `${Math.floor(part.progress * 100)}%`));

export const figure = (text, alarming = false) => h('td', {class: alarming ? 'number alarming' : 'number'}, text);

/** A heading that starts with # is that of a column of numbers. */
export const table = (label, headings, rows) => h('div', {class: 'scroll', tabindex: 0, role: 'region', 'aria-label': label},
  h('table', {},
    h('thead', {}, h('tr', {}, headings.map(text => h('th', {scope: 'col', class: text.startsWith('#') && 'number'}, text.replace(/^#/, ''))))),
    h('tbody', {}, rows)));

export const empty = (...content) => h('p', {class: 'empty'}, content);

export const notice = (kind, heading, lines) => h('div', {class: `notice ${kind}`, 'data-key': kind},
  h('strong', {}, heading), lines.map(line => h('p', {}, line)));
