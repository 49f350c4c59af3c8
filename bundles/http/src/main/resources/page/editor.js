// Writes, checks and runs a job.

import {get, getText, poll, post} from './api.js';
import {h, show} from './dom.js';
import {empty, notice} from './parts.js';

// These outlast a visit to another view, but are never stored: a job holds passwords.
const job = h('textarea', {id: 'job', rows: 20, spellcheck: 'false', wrap: 'off', placeholder: 'Paste a job file, or start from a template.'});
const variables = h('textarea', {id: 'variables', rows: 2, spellcheck: 'false', placeholder: 'day=2025-07-01'});
let template = '';

// Sending the same job again after a lost answer must not run it twice.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');
let key = newKey();
job.oninput = variables.oninput = () => key = newKey();

export function editor(root, {signal, administrator}) {
  document.title = 'New job · DataX OSGi';
  if (!administrator) {
    show(root, h('h1', {}, 'New job'), h('section', {}, empty('Only an administrator can check or run a job.')));
    return;
  }
  poll(signal, 1000, async () => {
    const {plugins} = await get('api/plugins');
    if (!signal.aborted) {
      root.replaceChildren(h('h1', {}, 'New job'), form(plugins.filter(plugin => plugin.state === 'active')));
    }
    return true;
  });
}

function form(plugins) {
  const choice = kind => h('select', {id: kind}, plugins.filter(plugin => plugin.kind === kind)
    .map(({name}) => h('option', {selected: name === `stream${kind}`}, name)));
  const [reader, writer] = [choice('reader'), choice('writer')];
  const outcome = h('div', {id: 'outcome', role: 'status'});
  let busy = false;

  const action = (waiting, failed, work) => async () => {
    if (busy) {
      return;
    }
    busy = true;
    show(outcome, h('p', {class: 'quiet'}, waiting));
    show(outcome, await work().catch(error => notice('error', failed, error.errors ?? [error.message])));
    outcome.scrollIntoView({block: 'nearest'});
    busy = false;
  };

  async function fill() {
    if (job.value === '' || job.value === template || confirm('Replace the job in the editor?')) {
      job.value = template = await getText(`api/template?${new URLSearchParams({reader: reader.value, writer: writer.value})}`);
      key = newKey();
    }
  }

  async function check() {
    const {warnings} = await post(`api/check?${query()}`, job.value);
    return [
      notice('success', 'Check passed', ['The job file, its connections and its rights are in order.']),
      warnings.length > 0 && notice('warning', 'Warnings', warnings.map(warning => warning.message))];
  }

  async function run() {
    const {id} = await post(`api/jobs?${query()}`, job.value, {'Idempotency-Key': key});
    key = newKey();
    location.hash = `#/runs/${id}`;
  }

  return h('section', {class: 'editor'},
    h('div', {class: 'actions'},
      h('label', {for: 'reader'}, 'From'), reader,
      h('label', {for: 'writer'}, 'to'), writer,
      h('button', {id: 'template', onclick: action('Loading…', 'No template', fill)}, 'Start from template')),
    h('label', {for: 'job'}, 'Job file'), job,
    h('label', {for: 'variables'}, 'Variables ', h('span', {class: 'quiet'}, 'one name=value on each line')), variables,
    h('div', {class: 'actions'},
      h('button', {id: 'check', onclick: action('Checking…', 'Check failed', check)}, 'Check'),
      h('button', {id: 'run', class: 'primary', onclick: action('Submitting…', 'Not started', run)}, 'Run')),
    outcome);
}

function query() {
  return new URLSearchParams(variables.value.split('\n').filter(line => line.trim()).map(line => {
    const definition = line.match(/^\s*([^=\s]+)=(.*)$/);
    if (!definition) {
      throw new Error('Write each variable as name=value, on a line of its own.');
    }
    return definition.slice(1);
  }));
}
