// One run: its figures, task groups, rejected rows and log.

import {get, getText, poll, post} from './api.js';
import {chart} from './chart.js';
import {h, show} from './dom.js';
import {badge, bar, count, duration, empty, figure, isFinal, moment, notice, table, title} from './parts.js';

const ROWS_SHOWN = 100;
const LOG_BYTES = 65536;
const SIDES = {reader: 'Reader', writer: 'Writer'};

export function run(root, {id, signal, administrator}) {
  const path = `api/jobs/${encodeURIComponent(id)}`;
  const [overview, rejected, log] = [h('div'), h('section', {id: 'rejected'}), h('section', {id: 'log'})];
  const dialog = cancelDialog(path);
  let dirtyShown;

  poll(signal, 1000, async () => {
    const status = await get(path).catch(error => error.status === 404 ? null : Promise.reject(error));
    if (signal.aborted) {
      return true;
    }
    if (!status) {
      show(root, h('h1', {}, 'No such run'), h('section', {},
        empty(`There is no run ${id}. Old ones drop out of the history. `, h('a', {href: '#/runs'}, 'See all runs'))));
      return true;
    }
    if (!overview.isConnected) {
      root.replaceChildren(overview, rejected, log, dialog);
    }
    document.title = `${title(status)} · DataX OSGi`;
    show(overview, describe(status, administrator && !isFinal(status) && (() => dialog.showModal())));
    if (!administrator) {
      show(rejected, h('h2', {}, 'Rejected rows'), empty('Only an administrator can see rows.'));
      show(log, h('h2', {}, 'Log'), empty('Only an administrator can see the log.'));
      return isFinal(status);
    }
    if (status.recordsDirty !== dirtyShown || isFinal(status)) {
      show(rejected, rejectedRows(await get(`${path}/rejected?limit=${ROWS_SHOWN}`)));
      dirtyShown = status.recordsDirty;
    }
    showLog(log, path, await getText(`${path}/log?tail=${LOG_BYTES}`));
    return isFinal(status);
  });
}

function cancelDialog(path) {
  const outcome = h('div', {role: 'alert'});
  const dialog = h('dialog', {'aria-labelledby': 'question'},
    h('h2', {id: 'question'}, 'Cancel this run?'),
    h('p', {}, 'Rows that it has already committed stay in the target.'),
    outcome,
    h('p', {class: 'actions'},
      h('button', {onclick: () => dialog.close()}, 'Let it run'),
      h('button', {id: 'confirm', class: 'danger', onclick: cancel}, 'Cancel the run')));

  function cancel() {
    post(`${path}/cancel`).then(() => dialog.close(), error => show(outcome, notice('error', 'Not cancelled', error.errors)));
  }
  return dialog;
}

function describe(status, askToCancel) {
  const plugins = Object.entries(status.plugins).map(([name, version]) => ` · ${name} ${version}`);
  const warnings = (status.warnings ?? []).map(({message, count: times}) => times > 1 ? `${message} (${count(times)} times)` : message);
  return [
    h('div', {class: 'heading', 'data-key': 'heading'},
      h('h1', {}, title(status)),
      h('span', {id: 'state', role: 'status'}, badge(status.state)),
      askToCancel && h('button', {id: 'cancel', class: 'danger', onclick: askToCancel}, 'Cancel')),
    h('p', {class: 'quiet'}, `${status.id} · submitted ${moment(status.submitted)}`, plugins),
    status.error && notice('error', status.state === 'KILLED' ? 'Cancelled' : 'Why it failed', status.error.split('\n')),
    warnings.length > 0 && notice('warning', 'Warnings', warnings),
    h('section', {class: 'totals'}, !status.lag && bar(status), h('dl', {},
      total('Read', count(status.recordsRead)),
      total('Written', count(status.recordsWritten)),
      total('Dirty', count(status.recordsDirty), status.recordsDirty > 0),
      total('Rows per second', count(status.recordsPerSecond)),
      total('Time', duration(status.seconds)),
      status.lag ? lag(status.lag) : total('Bottleneck', SIDES[status.bottleneck] ?? 'Neither'))),
    h('section', {}, h('h2', {}, 'Rows read per second'), chart(status.timeline ?? [], isFinal(status))),
    h('section', {}, h('h2', {}, 'Task groups'), groups(status)),
  ];
}

const total = (label, value, alarming) => h('div', {}, h('dt', {}, label), h('dd', {class: alarming && 'alarming'}, value));

const megabytes = bytes => `${(bytes / 1e6).toFixed(1)} MB`;

const lag = ({seconds, bytes, retainedBytes}) => [
  total('Lag', duration(seconds)),
  total('Lag in the log', megabytes(bytes)),
  total('Log that the source keeps', megabytes(retainedBytes))];

function groups(status) {
  if (status.taskGroups.length === 0) {
    return empty(isFinal(status) ? 'The run ended before any task started.' : 'No task has started yet.');
  }
  return table('Task groups', ['Part', 'State', 'Progress', '#Read', '#Written', '#Dirty', '#Rows/s', 'Bottleneck'],
    status.taskGroups.map(group => [
      part('group', `Task group ${group.id}${group.node ? ` on ${group.node}` : ''}`, group),
      group.tasks.map(task => part('task', `Task ${task.id}${task.attempt > 1 ? `, attempt ${task.attempt}` : ''}`, task))]));
}

const part = (kind, label, figures) => h('tr', {class: kind, 'data-key': kind + figures.id},
  h('td', {}, label),
  h('td', {}, badge(figures.state)),
  h('td', {}, bar(figures)),
  figure(count(figures.recordsRead)),
  figure(count(figures.recordsWritten)),
  figure(count(figures.recordsDirty), figures.recordsDirty > 0),
  figure(figures.state === 'RUNNING' ? count(figures.recordsPerSecond) : '–'),
  h('td', {}, SIDES[figures.bottleneck] ?? '–'));

function rejectedRows({total: dirty, rows}) {
  const place = row => row.line ? `${row.source ?? 'line'}:${row.line}` : [row.source, row.row && `task ${row.task}, row ${row.row}`].filter(Boolean).join(', ');
  const cell = (value, faulty) => h('code', {class: faulty ? 'faulty' : value === null && 'quiet'}, value ?? 'NULL');
  return [
    h('h2', {}, 'Rejected rows', rows.length < dirty && rows.length > 0 && h('small', {}, `the first ${count(rows.length)} of ${count(dirty)}`)),
    rows.length === 0
      ? empty(dirty === 0 ? 'No row was rejected.' : 'The file of rejected rows cannot be read here; the log shows the first of them.')
      : table('Rejected rows', ['Place', 'Reason', 'Values'], rows.map(row => h('tr', {},
        h('td', {class: 'wrap'}, place(row)),
        h('td', {class: 'wrap'}, row.reason, row.detail && h('small', {}, row.detail)),
        h('td', {class: 'wrap'}, row.values.map((value, column) => cell(value, column === row.column))))))];
}

/** Follows the end of the log, unless the user has scrolled away from it. */
function showLog(section, path, text) {
  const before = section.querySelector('pre');
  const following = !before || before.scrollHeight - before.scrollTop - before.clientHeight < 8;
  show(section,
    h('h2', {}, 'Log', text && h('small', {}, h('a', {href: `${path}/log`}, 'Open the whole log'))),
    text ? h('pre', {tabindex: 0, role: 'region', 'aria-label': 'Log'}, text) : empty('Nothing is logged yet.'));
  if (following && text) {
    section.querySelector('pre').scrollTop = section.querySelector('pre').scrollHeight;
  }
}
