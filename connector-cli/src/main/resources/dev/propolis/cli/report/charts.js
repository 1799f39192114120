// Trends, histograms and bars.

function svg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  element.append(...children);
  return withAttributes(element, attributes);
}

// At least ten points are shown, so that a small change does not look like a fall.
function scoreRange(scores) {
  return [Math.max(0, 10 * Math.ceil(Math.min(...scores) / 10) - 10), 100];
}

const countRange = counts => [0, Math.max(1, ...counts)];

// Points in a square of 100, with a y of null for a day without a figure.
function plot(epochDays, values, [low, high]) {
  const span = epochDays.at(-1) - epochDays[0];
  return values.map((value, i) => ({
    x: span ? 100 * (epochDays[i] - epochDays[0]) / span : 100,
    y: value == null ? null : 100 * (high - value) / (high - low),
  }));
}

const dotAt = ({x, y}) => y == null ? '' : `M${x} ${y}h0`;

// The line has a gap where a figure is missing.
function lineChart(points) {
  const line = points
    .map((point, i) => point.y != null && points[i - 1]?.y != null ? `L${point.x} ${point.y}` : dotAt(point))
    .join('');
  return svg('svg', {viewBox: '0 0 100 100', preserveAspectRatio: 'none', 'aria-hidden': true},
    svg('path', {class: 'line', d: line}),
    svg('path', {class: 'dot', d: dotAt(points.at(-1))}));
}

function sparkline({days: epochDays = [], scores = []}) {
  const known = present(scores);
  return el('span.sparkline', known.length > 1 && lineChart(plot(epochDays, scores, scoreRange(known))));
}

// The pointer and the arrow keys choose the day whose figure is shown.
function trendChart(title, epochDays, values = [], rangeOf, format) {
  const known = present(values);
  if (known.length === 0 || epochDays.length < 2) {
    return el('figure.trend', el('figcaption', title),
      el('p.note', known.length ? 'A trend needs runs on two days.' : 'No figures to draw.'));
  }
  const [low, high] = rangeOf(known);
  const points = plot(epochDays, values, [low, high]);
  const chart = lineChart(points);
  const readout = el('span.readout');
  const area = withAttributes(el('div.plot', chart), {
    tabindex: 0, role: 'slider', 'aria-label': title, 'aria-valuemin': 0, 'aria-valuemax': points.length - 1,
  });
  let chosen;
  const choose = index => {
    chosen = Math.max(0, Math.min(points.length - 1, index));
    readout.replaceChildren(`${dayText(epochDays[chosen])}: `, el('b', format(values[chosen])));
    chart.lastChild.setAttribute('d', dotAt(points[chosen]));
    withAttributes(area, {'aria-valuenow': chosen, 'aria-valuetext': readout.textContent});
  };
  area.onpointermove = event => {
    const box = area.getBoundingClientRect();
    const distances = points.map(({x}) => Math.abs(x - 100 * (event.clientX - box.left) / box.width));
    choose(distances.indexOf(Math.min(...distances)));
  };
  area.onpointerleave = () => choose(Infinity);
  area.onkeydown = ({key}) => choose(chosen + ({ArrowLeft: -1, ArrowRight: 1}[key] ?? 0));
  choose(Infinity);
  return el('figure.trend',
    el('figcaption', title, readout),
    el('div.axis.y', el('span', number(high)), el('span', number(low))),
    area,
    el('div.axis.x', el('span', dayText(epochDays[0])), el('span', dayText(epochDays.at(-1)))));
}

// The shape has a digit for the height of each bar.
function smallHistogram(shape = '') {
  const bars = [...shape].map((height, i) => svg('rect', {x: i, y: 9 - height, width: 0.8, height}));
  return svg('svg', {
    class: 'shape', viewBox: `0 0 ${Math.max(12, bars.length)} 9`, preserveAspectRatio: 'none', 'aria-hidden': true,
  }, ...bars);
}

function bar(share, kind = 'plain') {
  const filled = el(`span.${kind}`);
  filled.style.width = share > 0 ? `max(2px, ${100 * share}%)` : 0;
  return el('span.bar', filled);
}

// Takes pairs of a text and its amount.
function barChart(title, pairs, format) {
  const most = Math.max(...pairs.map(([, amount]) => amount));
  return el('figure', el('figcaption', title), el('div.bars',
    pairs.map(([text, amount]) => [el('code', text), bar(amount / most), el('span', format(amount))])));
}

function healthBar(counts) {
  return el('span.bar.stacked', Object.keys(HEALTH).filter(health => counts[health]).map(health => {
    const part = withAttributes(el(`span.${health}`), {title: `${HEALTH[health]}: ${number(counts[health])}`});
    part.style.flexGrow = counts[health];
    return part;
  }));
}
