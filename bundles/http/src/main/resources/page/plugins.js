// The plugins, with every version that is loaded.

import {get, poll} from './api.js';
import {h, show} from './dom.js';
import {badge, empty, figure, notice, table} from './parts.js';

const STATES = {active: 'Active', standby: 'Standby', retiring: 'Retiring'};

export function plugins(root, {id, signal}) {
  document.title = 'Plugins · DataX OSGi';
  poll(signal, 1000, async () => {
    const {plugins: all, refusedJars} = await get('api/plugins');
    show(root, id ? one(id, all.find(plugin => encodeURIComponent(plugin.name) === id)) : list(all, refusedJars));
  });
}

const list = (all, refusedJars) => [
  h('h1', {}, 'Plugins'),
  h('p', {class: 'quiet'}, 'New jobs get the active version. A retiring one stays until its last job has ended.'),
  refusedJars.length > 0 && notice('warning', 'Not in service', refusedJars),
  h('section', {}, all.length === 0
    ? empty('There are no plugins. Copy a connector’s jar into deploy/.')
    : table('Plugins', ['Name', 'Kind', 'Version', 'State', '#Jobs', 'Description'], all.map(plugin =>
      h('tr', {'data-key': `${plugin.name} ${plugin.version}`},
        h('td', {}, h('a', {href: `#/plugins/${encodeURIComponent(plugin.name)}`}, plugin.name)),
        h('td', {}, plugin.kind),
        h('td', {}, plugin.version),
        h('td', {}, badge(plugin.state, STATES[plugin.state])),
        figure(plugin.runningJobs),
        h('td', {class: 'wrap quiet'}, plugin.description)))))];

const one = (name, plugin) => [
  h('h1', {}, plugin?.name ?? name),
  plugin && h('p', {class: 'quiet'}, `${plugin.description} Version ${plugin.version}.`),
  h('section', {}, plugin
    ? table('Parameters', ['Parameter', 'Type', 'Default', 'Description'], parameters('', plugin.parameters))
    : empty('There is no such plugin. ', h('a', {href: '#/plugins'}, 'See all plugins')))];

const typeOf = type => type.items ? `list of ${typeOf(type.items)}` : type.choices?.join(' | ') ?? type.type;

const parameters = (prefix, declared) => declared.map(parameter => [
  h('tr', {},
    h('td', {}, h('code', {}, prefix + parameter.name)),
    h('td', {class: 'wrap'}, typeOf(parameter)),
    h('td', {class: 'wrap'}, parameter.required ? h('strong', {}, 'required') : JSON.stringify(parameter.default)),
    h('td', {class: 'wrap'}, parameter.description)),
  parameters(`${prefix}${parameter.name}${parameter.items ? '[]' : ''}.`, (parameter.items ?? parameter).members ?? [])]);
