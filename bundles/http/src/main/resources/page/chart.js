// A run's throughput over time.

import {h} from './dom.js';
import {count, duration, empty} from './parts.js';

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [1100, 190, 56, 1090, 12, 164];
const brief = new Intl.NumberFormat('en-US', {notation: 'compact', maximumSignificantDigits: 3});

/** The timeline holds pairs of seconds and rows read until then. */
export function chart(timeline, ended) {
  const rates = timeline.slice(1).map(([seconds, rows], i) =>
    ({seconds, rate: Math.max(0, rows - timeline[i][1]) / (seconds - timeline[i][0])}));
  if (rates.length < 2) {
    return empty(ended ? 'Rows moved too briefly for a chart.' : 'The chart starts once rows have moved for a few seconds.');
  }
  const peak = Math.max(1, ...rates.map(point => point.rate));
  const magnitude = 10 ** Math.floor(Math.log10(peak));
  const top = Math.ceil(peak * 1.05 / magnitude) * magnitude;
  const span = rates.at(-1).seconds;
  const x = seconds => (LEFT + (RIGHT - LEFT) * seconds / span).toFixed(1);
  const y = rate => (BOTTOM - (BOTTOM - TOP) * rate / top).toFixed(1);
  const line = `M${LEFT},${y(rates[0].rate)}${rates.map(point => `L${x(point.seconds)},${y(point.rate)}`).join('')}`;

  return h('svg', {class: 'chart', viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: 'img',
    'aria-label': `Rows per second over ${duration(span)}, at most ${count(Math.round(peak))}`},
  [0, top / 2, top].map(rate => [
    h('line', {x1: LEFT, x2: RIGHT, y1: y(rate), y2: y(rate)}),
    h('text', {x: LEFT - 8, y: y(rate), dy: 4, 'text-anchor': 'end'}, brief.format(rate))]),
  ['start', 'middle', 'end'].map((anchor, i) =>
    h('text', {x: x(span * i / 2), y: HEIGHT - 6, 'text-anchor': anchor}, duration(Math.round(span * i / 2)))),
  h('path', {class: 'area', d: `${line}V${BOTTOM}H${LEFT}Z`}),
  h('path', {class: 'curve', d: line}));
}
